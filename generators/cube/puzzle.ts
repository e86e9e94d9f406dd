import { type CubeInput, SIDE, startFaces } from '../../checkers/cube/input.ts';
import { BOTTOM, ROLLS } from '../../checkers/die.ts';
import { turnsOf } from '../rolling/dice.ts';
import type { Puzzle } from '../rolling/search.ts';

const BOARD = Array.from({ length: SIDE }, () => Array<number>(SIDE).fill(1));

export function cubePuzzle(input: CubeInput): Puzzle {
  const turns = turnsOf(startFaces(input));
  return {
    board: BOARD,
    rolls: ROLLS,
    start: input.start,
    target: input.end,
    dice: [turns],
    mayStart: (faces) => faces === turns[0],
    mayEnd: () => true,
    paidFace: BOTTOM,
  };
}
