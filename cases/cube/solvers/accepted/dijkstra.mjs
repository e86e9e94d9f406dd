// Dijkstra's search over (square, all six numbers), with a plain list as its queue.
import { readFileSync } from 'node:fs';

const [start, end, ...rest] = readFileSync(0, 'utf8').trim().split(/\s+/);
const numbers = rest.map(Number);
const BOTTOM = 4;

const waiting = [{ cost: numbers[BOTTOM], square: start, faces: numbers, route: start }];
const seen = new Set([`${start} ${numbers}`]);
while (waiting[0].square !== end) {
  const { cost, square, faces, route } = waiting.shift();
  for (const [files, ranks, rolled] of rolls(faces)) {
    const next = String.fromCharCode(square.charCodeAt(0) + files, square.charCodeAt(1) + ranks);
    // Every roll into a state costs the same, so the first roll to reach it is the best.
    if (!/[a-h][1-8]/.test(next) || seen.has(`${next} ${rolled}`)) continue;
    seen.add(`${next} ${rolled}`);
    waiting.push({ cost: cost + rolled[BOTTOM], square: next, faces: rolled, route: `${route} ${next}` });
  }
  waiting.sort((a, b) => a.cost - b.cost);
}
console.log(`${waiting[0].cost} ${waiting[0].route}`);

function rolls([near, far, top, right, bottom, left]) {
  return [
    [0, 1, [bottom, top, near, right, far, left]],
    [0, -1, [top, bottom, far, right, near, left]],
    [1, 0, [near, far, left, top, right, bottom]],
    [-1, 0, [near, far, right, bottom, left, top]],
  ];
}
