import { type Cell, distance, type Faces, ROLLS } from '../../checkers/die.ts';
import { BLOCKED, MAX_CELL, MAX_SIDE, type RogerInput } from '../../checkers/roger/input.ts';
import type { Families } from '../families.ts';
import type { Rng } from '../rng.ts';
import { PLAIN_DIE } from '../rolling/dice.ts';
import type { Mistake } from '../rolling/traps.ts';
import {
  assemble,
  at,
  farEnds,
  ignoringTargetFaces,
  makeBoard,
  type Pair,
  type RogerBuild,
  someBoard,
  someCell,
  someFaces,
  type Task,
  TASKS,
  unsolvable,
} from './parts.ts';

const rollingAnyWay: Mistake = () => ({ rolls: ROLLS });

/** Every way to have no route. */
export const unreachableFamilies: Families<RogerInput> = {
  'blocked-target': TASKS.map(blockedTarget),
  'walled-off': [diagonalWall, sealedStart, sealedTarget],
  'behind-start': [behindStart(-1, 2), behindStart(2, -1)],
  'wrong-parity': [wrongParity(6), wrongParity(4)],
  'no-such-die': [mirrorImage, clashingOpposites],
  'no-room': [noRoom(2, 1, 1), noRoom(2, 9, 1), noRoom(2, 2, 2), noRoom(1, 3, 2), noWayBack()],
};

function blockedTarget(task: Task): RogerBuild {
  return (rng) => {
    const board = someBoard(rng, [3, 9]);
    const [start, target] = farEnds(rng, task, board);
    board[target.row - 1][target.column - 1] = BLOCKED;
    return assemble(task, board, [start, target], someFaces(rng, 2, 0));
  };
}

/** Its cells touch only at their corners, and it ends at the board's edges. */
function diagonalWall(rng: Rng): RogerInput {
  const side = rng.int(5, 12);
  const board = makeBoard(side, side, ({ column, row }) =>
    column + row === side + 1 ? BLOCKED : rng.int(0, MAX_CELL),
  );
  return assemble(2, board, [at(1, 1), at(side, side)], someFaces(rng, 1, 0));
}

function sealedStart(rng: Rng): RogerInput {
  const start = at(rng.int(2, 4), rng.int(2, 4));
  return assemble(2, sealed(rng, 7, start), [start, at(7, 7)], someFaces(rng, 3, 0));
}

/** Every state of every die must be searched before the answer is known. */
function sealedTarget(rng: Rng): RogerInput {
  const target = at(rng.int(30, MAX_SIDE), rng.int(30, MAX_SIDE));
  return assemble(2, sealed(rng, MAX_SIDE, target), [at(1, 1), target], someFaces(rng, 0, 0));
}

function sealed(rng: Rng, side: number, inside: Cell): number[][] {
  return makeBoard(side, side, (cell) => (distance(cell, inside) === 1 ? BLOCKED : rng.int(0, MAX_CELL)));
}

function behindStart(columns: number, rows: number): RogerBuild {
  return (rng) => {
    const start = at(rng.int(2, 4), rng.int(2, 4));
    const target = at(start.column + columns, start.row + rows);
    return assemble(1, someBoard(rng, [6, 9]), [start, target], someFaces(rng, rng.int(0, 6), 0));
  };
}

/** On an open board a die reaches each cell in only 12 of its 24 turns. */
function wrongParity(known: number): RogerBuild {
  return unsolvable((rng) => onOpenBoard(rng, someFaces(rng, 6, known)));
}

function mirrorImage(rng: Rng): RogerInput {
  const [start, target] = someFaces(rng, 6, 6);
  return onOpenBoard(rng, [start, target.with(0, target[1]).with(1, target[0])]);
}

/** Two numbers are opposite at the start and side by side at the target. */
function clashingOpposites(rng: Rng): RogerInput {
  const [a, b] = rng.shuffled(PLAIN_DIE);
  return onOpenBoard(rng, [
    [0, 0, a, b, 0, 0],
    [a, 0, 0, 0, b, 0],
  ]);
}

function onOpenBoard(rng: Rng, faces: Pair<Faces>): RogerInput {
  const board = someBoard(rng, [4, 10]);
  return assemble(2, board, farEnds(rng, 2, board), faces);
}

/** The cell can be reached, but the board is too small to turn the die as asked. */
function noRoom(task: Task, columns: number, rows: number): RogerBuild {
  const onLargerBoard: Mistake = () => ({ board: makeBoard(12, 12, () => 1), rolls: ROLLS });
  return unsolvable(
    (rng) => {
      const board = makeBoard(columns, rows, () => rng.int(0, MAX_CELL));
      return assemble(task, board, farEnds(rng, task, board), someFaces(rng, rng.int(2, 6), rng.int(1, 3)));
    },
    ignoringTargetFaces,
    onLargerBoard,
  );
}

/** In task 1 a die that starts on the target with the wrong faces cannot come back. */
function noWayBack(): RogerBuild {
  return unsolvable((rng) => {
    const board = someBoard(rng, [3, 6]);
    const cell = someCell(rng, board);
    return assemble(1, board, [cell, cell], someFaces(rng, 3, 3));
  }, rollingAnyWay);
}
