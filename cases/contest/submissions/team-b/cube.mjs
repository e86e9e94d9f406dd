// Wrong: rolls along the rank and then the file, which is seldom the cheapest way.
import { readFileSync } from 'node:fs';

const [start, end, ...numbers] = readFileSync(0, 'utf8').trim().split(/\s+/);
const ROLLS = { '0 1': '420315', '0 -1': '241305', '1 0': '015234', '-1 0': '013452' };
const route = [start];
let faces = numbers.map(Number);
let cost = faces[4];
for (let at = start; at !== end; route.push(at)) {
  const files = Math.sign(end.charCodeAt(0) - at.charCodeAt(0));
  const ranks = files === 0 ? Math.sign(end[1] - at[1]) : 0;
  at = String.fromCharCode(at.charCodeAt(0) + files, at.charCodeAt(1) + ranks);
  faces = ROLLS[`${files} ${ranks}`].split('').map((face) => faces[face]);
  cost += faces[4];
}
console.log(`${cost} ${route.join(' ')}`);
