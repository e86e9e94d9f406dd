// Wrong: two items a box, whatever they weigh.
import { readFileSync } from 'node:fs';

const count: number = parseInt(readFileSync(0, 'utf8'), 10);
for (let item = 0; item < count; item++) console.log(1 + (item >> 1));
