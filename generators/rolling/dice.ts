import { type Faces, rollFaces, ROLLS } from '../../checkers/die.ts';

export const PLAIN_DIE: Faces = [1, 2, 3, 4, 5, 6];

/** The 24 ways to turn the plain die, itself first. */
export const TURNS: readonly Faces[] = turnsOfPlainDie();

/** `ROLLED[roll][turn]` is the turn that `ROLLS[roll]` leads to. */
export const ROLLED: readonly (readonly number[])[] = ROLLS.map((roll) =>
  TURNS.map((turn) => indexOfFaces(TURNS, rollFaces(turn, roll))),
);

/**
 * The 720 arrangements as 30 dice in 24 turns each. A die can always be turned to have 1 on top and
 * its least side face in front.
 */
export const DICE: readonly (readonly Faces[])[] = arrangements([2, 3, 4, 5, 6])
  .filter(([, front, ...sides]) => front < Math.min(...sides))
  .map((rest) => turnsOf([1, ...rest]));

/** The die in each of TURNS. */
export function turnsOf(die: Faces): Faces[] {
  return TURNS.map((turn) => turn.map((label) => die[label - 1]));
}

function turnsOfPlainDie(): Faces[] {
  const turns = [PLAIN_DIE];
  for (const turn of turns) {
    for (const roll of ROLLS) {
      const rolled = rollFaces(turn, roll);
      if (indexOfFaces(turns, rolled) < 0) turns.push(rolled);
    }
  }
  return turns;
}

function indexOfFaces(list: readonly Faces[], faces: Faces): number {
  return list.findIndex((other) => other.every((value, face) => value === faces[face]));
}

function arrangements(numbers: Faces): Faces[] {
  if (numbers.length === 1) return [numbers];
  return numbers.flatMap((first) =>
    arrangements(numbers.filter((other) => other !== first)).map((rest) => [first, ...rest]),
  );
}
