import { type CubeInput, SIDE, startFaces } from '../../checkers/cube/input.ts';
import { BOTTOM, ROLLS } from '../../checkers/die.ts';
import { DICE, dieIndex, PLAIN_DIE } from '../rolling/dice.ts';
import type { Puzzle } from '../rolling/search.ts';

const BOARD = Array.from({ length: SIDE }, () => Array<number>(SIDE).fill(1));
const ANY_DIE = [...DICE.keys()];

/** The faces are labelled 1 to 6 and priced at their numbers, so equal numbers stay different faces. */
export function cubePuzzle(input: CubeInput): Puzzle {
  return {
    board: BOARD,
    rolls: ROLLS,
    start: input.start,
    target: input.end,
    startDice: [dieIndex(PLAIN_DIE)],
    targetDice: ANY_DIE,
    paidFace: BOTTOM,
    prices: startFaces(input),
  };
}
