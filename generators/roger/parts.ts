import type { Cell, Faces } from '../../checkers/die.ts';
import { BLOCKED, FREE, MAX_CELL, type RogerInput } from '../../checkers/roger/input.ts';
import { UNREACHABLE } from '../../checkers/route.ts';
import { type Build, times, until } from '../families.ts';
import type { Rng } from '../rng.ts';
import { PLAIN_DIE, turnsOf } from '../rolling/dice.ts';
import { leastCost } from '../rolling/search.ts';
import { exposes, type Mistake } from '../rolling/traps.ts';
import { rogerPuzzle } from './puzzle.ts';

export type Board = number[][];
export type Task = RogerInput['task'];
export type RogerBuild = Build<RogerInput>;
/** For the start, then the target. */
export type Pair<T> = readonly [T, T];

export const TASKS: readonly Task[] = [1, 2];

/** Opens the start cell if the board has it blocked. */
export function assemble(
  task: Task,
  board: Board,
  [start, target]: Pair<Cell>,
  faces: Pair<Faces>,
): RogerInput {
  if (board[start.row - 1][start.column - 1] === BLOCKED) board[start.row - 1][start.column - 1] = 1;
  return {
    task,
    columns: board[0].length,
    rows: board.length,
    board,
    start: { column: start.column, row: start.row, faces: faces[0] },
    target: { column: target.column, row: target.row, faces: faces[1] },
  };
}

export function at(column: number, row: number): Cell {
  return { column, row };
}

export function makeBoard(columns: number, rows: number, value: (cell: Cell) => number): Board {
  return times(rows, (row) => times(columns, (column) => value(at(column + 1, row + 1))));
}

/** Cells of 1 to 255, unless `value` says otherwise, on a board with sides in the given range. */
export function someBoard(
  rng: Rng,
  [least, most]: Pair<number>,
  value: () => number = () => rng.int(1, MAX_CELL),
): Board {
  return makeBoard(rng.int(least, most), rng.int(least, most), value);
}

export function someCell(rng: Rng, board: Board): Cell {
  return at(rng.int(1, board[0].length), rng.int(1, board.length));
}

/** In the first and the last third of the board. In task 2 the route may run in any direction. */
export function farEnds(rng: Rng, task: Task, board: Board): Pair<Cell> {
  const [columns, rows] = [board[0].length, board.length].map((side) => {
    const third = Math.floor((side - 1) / 3);
    const ends = [1 + rng.int(0, third), side - rng.int(0, third)];
    return task === 1 ? ends : rng.shuffled(ends);
  });
  return [at(columns[0], rows[0]), at(columns[1], rows[1])];
}

/** Two turns of one die, each with so many faces known. Whether a route joins them is left to chance. */
export function someFaces(
  rng: Rng,
  atStart: number,
  atTarget: number,
  die: Faces = rng.shuffled(PLAIN_DIE),
): Pair<Faces> {
  return [reveal(rng, die, atStart), reveal(rng, rng.pick(turnsOf(die)), atTarget)];
}

export function reveal(rng: Rng, die: Faces, count: number): Faces {
  const order = rng.shuffled([...die.keys()]);
  return die.map((value, face) => (order[face] < count ? value : FREE));
}

export function transposed({ task, board, start, target }: RogerInput): RogerInput {
  const flipped = makeBoard(board.length, board[0].length, ({ column, row }) => board[column - 1][row - 1]);
  // Front trades with right and back with left, which keeps every route's cost.
  const flip = ([top, bottom, front, back, left, right]: Faces): Faces => [
    top,
    bottom,
    right,
    left,
    back,
    front,
  ];
  const ends = [at(start.row, start.column), at(target.row, target.column)] as const;
  return assemble(task, flipped, ends, [flip(start.faces), flip(target.faces)]);
}

export function costOf(input: RogerInput): number {
  return leastCost(rogerPuzzle(input));
}

/** Cases that have a route, whose cost each of the mistakes gets wrong. */
export function solvable(build: RogerBuild, ...mistakes: Mistake[]): RogerBuild {
  return until((input) => exposes(rogerPuzzle(input), mistakes), build);
}

/** Cases that have no route, though each of the mistakes finds one. */
export function unsolvable(build: RogerBuild, ...mistakes: Mistake[]): RogerBuild {
  return until((input) => {
    const puzzle = rogerPuzzle(input);
    const finds = (mistake: Mistake): boolean => leastCost({ ...puzzle, ...mistake(puzzle) }) !== UNREACHABLE;
    return leastCost(puzzle) === UNREACHABLE && mistakes.every(finds);
  }, build);
}

export const ignoringTargetFaces: Mistake = () => ({ mayEnd: () => true });
