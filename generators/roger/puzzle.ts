import { TOP } from '../../checkers/die.ts';
import { allowedRolls, firstMismatch, type RogerInput } from '../../checkers/roger/input.ts';
import { DICE } from '../rolling/dice.ts';
import type { Puzzle } from '../rolling/search.ts';

export function rogerPuzzle({ task, board, start, target }: RogerInput): Puzzle {
  return {
    board,
    rolls: allowedRolls(task),
    start,
    target,
    dice: DICE,
    mayStart: (faces) => firstMismatch(faces, start.faces) < 0,
    mayEnd: (faces) => firstMismatch(faces, target.faces) < 0,
    paidFace: TOP,
  };
}
