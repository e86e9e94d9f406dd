// Sends each hand to the row of its commonest face, and wraps round when that row is full.
import { readFileSync } from 'node:fs';

const filled = Array(7).fill(0);
for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
  const dice = line.split(' ').map(Number);
  const count = (face) => dice.filter((die) => die === face).length;
  const row = dice.reduce((best, face) => (count(face) > count(best) ? face : best));
  console.log(`${row} ${(filled[row]++ % 6) + 1}`);
}
