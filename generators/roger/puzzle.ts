import { TOP } from '../../checkers/die.ts';
import { allowedRolls, type RogerInput } from '../../checkers/roger/input.ts';
import { diceFitting, PLAIN_DIE } from '../rolling/dice.ts';
import type { Puzzle } from '../rolling/search.ts';

export function rogerPuzzle({ task, board, start, target }: RogerInput): Puzzle {
  return {
    board,
    rolls: allowedRolls(task),
    start,
    target,
    startDice: diceFitting(start.faces),
    targetDice: diceFitting(target.faces),
    paidFace: TOP,
    prices: PLAIN_DIE,
  };
}
