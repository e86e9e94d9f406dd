// Dijkstra's search over (cell, die) with a bucket for each cost, from every die that fits the start.
import { readFileSync } from 'node:fs';

const WIDTH = 42;
// Forward, right, backward, left: task 1 allows the first two.
const STEP = [WIDTH, 1, -WIDTH, -1];
const FROM = [
  [3, 2, 0, 1, 4, 5],
  [4, 5, 2, 3, 1, 0],
  [2, 3, 1, 0, 4, 5],
  [5, 4, 2, 3, 0, 1],
];
const BUCKETS = 255 * 6 + 1;

const numbers = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const [task, columns, rows] = numbers.splice(0, 3);
const board = new Int16Array(WIDTH * WIDTH).fill(-1);
for (let row = 1; row <= rows; row++) board.set(numbers.splice(0, columns), row * WIDTH + 1);
const [start, target] = [numbers.slice(0, 8), numbers.slice(8)].map(([column, row, ...faces]) => ({
  cell: row * WIDTH + column,
  fits: (die) => faces.every((value, face) => value === 0 || value === die[face]),
}));

// The dice that fit the start, and then every die that they can roll into.
const dice = arrangements([1, 2, 3, 4, 5, 6]).filter(start.fits);
const startDice = dice.length;
const indices = new Map(dice.map((die, index) => [die.join(''), index]));
const rolled = [];
for (const die of dice) {
  for (const from of FROM) {
    const next = from.map((face) => die[face]);
    if (!indices.has(next.join(''))) indices.set(next.join(''), dice.push(next) - 1);
    rolled.push(indices.get(next.join('')));
  }
}
const tops = dice.map((die) => die[0]);

console.log(search());

function search() {
  const count = dice.length;
  // Every roll into a state costs the same, so the first roll to reach it is the best. 0 is unseen.
  const parent = new Int32Array(board.length * count);
  const buckets = Array.from({ length: BUCKETS }, () => []);
  for (let die = 0; die < startDice; die++) {
    parent[start.cell * count + die] = -1;
    buckets[0].push(start.cell * count + die);
  }
  for (let cost = 0, waiting = startDice; waiting > 0; cost++) {
    const bucket = buckets[cost % BUCKETS];
    for (; bucket.length > 0; waiting--) {
      const state = bucket.pop();
      const cell = (state / count) | 0;
      const die = state - cell * count;
      if (cell === target.cell && target.fits(dice[die])) return `${cost}\n${routeTo(state, parent)}`;
      for (let roll = 0; roll < 2 * task; roll++) {
        const value = board[cell + STEP[roll]];
        const nextDie = rolled[die * 4 + roll];
        const next = (cell + STEP[roll]) * count + nextDie;
        if (value < 0 || parent[next] !== 0) continue;
        parent[next] = state;
        buckets[(cost + value * tops[nextDie]) % BUCKETS].push(next);
        waiting++;
      }
    }
  }
  return '-1';
}

function routeTo(last, parent) {
  const states = [];
  for (let state = last; state !== -1; state = parent[state]) states.push(state);
  let paid = 0;
  const lines = states.reverse().map((state, index) => {
    const cell = Math.floor(state / dice.length);
    const die = dice[state % dice.length];
    if (index > 0) paid += board[cell] * die[0];
    return [paid, cell % WIDTH, Math.floor(cell / WIDTH), ...die].join(' ');
  });
  return lines.join('\n');
}

function arrangements(values) {
  if (values.length === 1) return [values];
  return values.flatMap((first) =>
    arrangements(values.filter((value) => value !== first)).map((rest) => [first, ...rest]),
  );
}
