import { type Cell, type Roll, ROLLS } from '../../checkers/die.ts';
import type { Position } from '../../checkers/route.ts';
import { DICE, ROLLED } from './dice.ts';

/** A die to roll across a board. Entering a cell costs its number times the price of one face. */
export interface Puzzle {
  /** `board[row - 1][column - 1]`; a negative cell is blocked. */
  board: readonly (readonly number[])[];
  rolls: readonly Roll[];
  start: Cell;
  target: Cell;
  /** Indices into DICE. */
  startDice: readonly number[];
  targetDice: readonly number[];
  paidFace: number;
  /** What the paid face costs when it shows 1 to 6. */
  prices: readonly number[];
}

const UNSEEN = 0;
const AT_START = ROLLS.length + 1;
const NONE = -1;

/**
 * A route of least cost, not counting its first position. Generators use it to confirm that a case
 * holds its trap, and the reference solvers print it.
 *
 * This is Dijkstra's search over (cell, die) with a ring of buckets, one for each cost. Every roll into
 * a state costs the same, so the first roll to reach it is the best and no state is queued twice.
 */
export function cheapestRoute(puzzle: Puzzle): Position[] | undefined {
  const { cells, width } = walledBoard(puzzle.board);
  const [start, target] = [puzzle.start, puzzle.target].map(({ column, row }) => row * width + column);
  if (cells[target] < 0) return undefined;

  const dice = DICE.length;
  const price = new Int32Array(dice);
  for (let die = 0; die < dice; die++) price[die] = puzzle.prices[DICE[die][puzzle.paidFace] - 1];
  const isGoal = new Uint8Array(dice);
  for (const die of puzzle.targetDice) isGoal[die] = 1;
  const rolls = puzzle.rolls.map((roll) => ROLLS.indexOf(roll));
  const steps = ROLLS.map(({ columnStep, rowStep }) => rowStep * width + columnStep);

  const arrival = new Uint8Array(cells.length * dice);
  const queue = new BucketQueue(arrival.length, Math.max(...cells) * Math.max(...puzzle.prices));
  for (const die of puzzle.startDice) {
    arrival[start * dice + die] = AT_START;
    queue.push(start * dice + die, 0);
  }

  for (let state = queue.pop(); state !== NONE; state = queue.pop()) {
    const cell = (state / dice) | 0;
    const die = state - cell * dice;
    if (cell === target && isGoal[die]) return routeTo(cell, die);
    for (let at = 0; at < rolls.length; at++) {
      const roll = rolls[at];
      const nextCell = cell + steps[roll];
      if (cells[nextCell] < 0) continue;
      const nextDie = ROLLED[roll][die];
      const next = nextCell * dice + nextDie;
      if (arrival[next] !== UNSEEN) continue;
      arrival[next] = roll + 1;
      queue.push(next, cells[nextCell] * price[nextDie]);
    }
  }
  return undefined;

  function routeTo(cell: number, die: number): Position[] {
    const route: Position[] = [];
    for (let cost = queue.cost; ;) {
      route.push({ cost, column: cell % width, row: Math.floor(cell / width), faces: DICE[die] });
      const came = arrival[cell * dice + die];
      if (came === AT_START) return route.reverse();
      // Opposite rolls stand two apart in ROLLS.
      const back = (came - 1 + 2) % ROLLS.length;
      cost -= cells[cell] * price[die];
      cell += steps[back];
      die = ROLLED[back][die];
    }
  }
}

/** A blocked border saves every bounds check. */
function walledBoard(board: Puzzle['board']): { cells: Int16Array; width: number } {
  const width = board[0].length + 2;
  const cells = new Int16Array(width * (board.length + 2)).fill(-1);
  board.forEach((row, index) => cells.set(row, (index + 1) * width + 1));
  return { cells, width };
}

/** Cheapest first, then oldest first, which keeps routes over free cells short. */
class BucketQueue {
  /** The cost of the state popped last. */
  cost = 0;
  private size = 0;
  private readonly mask: number;
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  private readonly after: Int32Array;

  constructor(states: number, dearestStep: number) {
    const buckets = 1 << (32 - Math.clz32(dearestStep));
    this.mask = buckets - 1;
    this.first = new Int32Array(buckets).fill(NONE);
    this.last = new Int32Array(buckets);
    this.after = new Int32Array(states);
  }

  push(state: number, extraCost: number): void {
    const bucket = (this.cost + extraCost) & this.mask;
    if (this.first[bucket] === NONE) this.first[bucket] = state;
    else this.after[this.last[bucket]] = state;
    this.last[bucket] = state;
    this.size++;
  }

  pop(): number {
    if (this.size === 0) return NONE;
    while (this.first[this.cost & this.mask] === NONE) this.cost++;
    const bucket = this.cost & this.mask;
    const state = this.first[bucket];
    this.first[bucket] = state === this.last[bucket] ? NONE : this.after[state];
    this.size--;
    return state;
  }
}
