import { CELLS, DICE_PER_CELL, FACES, type SextupleInput } from '../../checkers/sextuple/input.ts';
import type { Generated, GeneratorVersions } from '../generator.ts';
import type { Rng } from '../rng.ts';

export const sextupleGenerators: GeneratorVersions<SextupleInput> = [uniformDice];

/** The contest's own distribution, so that scores compare with published ones. */
function uniformDice(rng: Rng): Generated<SextupleInput> {
  const hands: SextupleInput = [];
  while (hands.length < CELLS) {
    // One draw holds a whole hand, as the digits of a number in base 6.
    let digits = rng.int(0, FACES ** DICE_PER_CELL - 1);
    const hand: number[] = [];
    while (hand.length < DICE_PER_CELL) {
      hand.push((digits % FACES) + 1);
      digits = Math.floor(digits / FACES);
    }
    hands.push(hand);
  }
  return { family: 'uniform', input: hands };
}
