// A short run of annealing over swaps of two cells. The same input always gives the same output.
import { readFileSync } from 'node:fs';

const STEPS = 400_000;
const HOT = 1.3;
const COLD = 0.5;

// A tally holds three faces in ten bits each: six count the dice and four the cells that show them.
// The cell count starts at 2, so its top bit is set just when all six cells show the face.
const EACH_FACE = 0x100401;
const EMPTY_LINE = EACH_FACE * (2 << 6);

// Faces 1 to 3 are tallied at even indexes and faces 4 to 6 at odd ones. Columns follow the six rows.
const cells = new Int32Array(2 * 36);
const lines = new Int32Array(2 * 12).fill(EMPTY_LINE);
const handAt = Int32Array.from({ length: 36 }, (_, cell) => cell);
const rowOf = handAt.map((cell) => 2 * Math.floor(cell / 6));
const columnOf = handAt.map((cell) => 2 * (6 + (cell % 6)));

const dice = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
dice.forEach((face, die) => {
  const at = 2 * Math.floor(die / 6) + (face > 3 ? 1 : 0);
  const shift = 10 * ((face - 1) % 3);
  cells[at] = (cells[at] + (1 << shift)) | (64 << shift);
});
cells.forEach((tally, at) => {
  lines[rowOf[at >> 1] + (at & 1)] += tally;
  lines[columnOf[at >> 1] + (at & 1)] += tally;
});

for (let step = 0, bits = 1; step < STEPS; step++) {
  bits ^= bits << 13;
  bits ^= bits >>> 17;
  bits ^= bits << 5;
  const a = ((bits & 0xffff) * 36) >> 16;
  const b = ((bits >>> 16) * 36) >> 16;
  const change = gain(a, b, 0) + gain(a, b, 1);
  const temperature = HOT + ((COLD - HOT) * step) / STEPS;
  if (change < -12 * temperature) continue;
  if ((Math.imul(bits, 0x9e3779b1) >>> 8) / 2 ** 24 < Math.exp(change / temperature)) swap(a, b);
}

const pairs = [];
handAt.forEach((hand, cell) => (pairs[hand] = `${Math.floor(cell / 6) + 1} ${(cell % 6) + 1}`));
console.log(pairs.join('\n'));

function gain(a, b, half) {
  const change = cells[2 * b + half] - cells[2 * a + half];
  return (
    lineGain(rowOf[a] + half, rowOf[b] + half, change) +
    lineGain(columnOf[a] + half, columnOf[b] + half, change)
  );
}

function lineGain(a, b, change) {
  if (a === b) return 0;
  return points(lines[a] + change) + points(lines[b] - change) - points(lines[a]) - points(lines[b]);
}

function points(tally) {
  const complete = (tally >> 9) & EACH_FACE;
  return (Math.imul((tally & (complete * 63)) - complete * 3, EACH_FACE) >> 20) & 1023;
}

function swap(a, b) {
  for (let half = 0; half < 2; half++) {
    const change = cells[2 * b + half] - cells[2 * a + half];
    cells[2 * a + half] += change;
    cells[2 * b + half] -= change;
    lines[rowOf[a] + half] += change;
    lines[rowOf[b] + half] -= change;
    lines[columnOf[a] + half] += change;
    lines[columnOf[b] + half] -= change;
  }
  const hand = handAt[a];
  handAt[a] = handAt[b];
  handAt[b] = hand;
}
