import { type Faces, rollFaces, ROLLS } from '../../checkers/die.ts';

export const PLAIN_DIE: Faces = [1, 2, 3, 4, 5, 6];

/** The 720 arrangements of 1 to 6, in dictionary order. Searches name a die by its index here. */
export const DICE: readonly Faces[] = arrangements(PLAIN_DIE);

/** `ROLLED[roll][die]` is the die after `ROLLS[roll]`. */
export const ROLLED: readonly Uint16Array[] = ROLLS.map((roll) =>
  Uint16Array.from(DICE, (faces) => dieIndex(rollFaces(faces, roll))),
);

export function dieIndex(faces: Faces): number {
  let index = 0;
  for (let face = 0; face < 6; face++) {
    index *= 6 - face;
    for (let later = face + 1; later < 6; later++) if (faces[later] < faces[face]) index++;
  }
  return index;
}

/** The dice that show the given numbers, where 0 stands for any number. */
export function diceFitting(required: Faces): number[] {
  const dice: number[] = [];
  for (let die = 0; die < DICE.length; die++) {
    let face = 0;
    while (face < 6 && (required[face] === 0 || required[face] === DICE[die][face])) face++;
    if (face === 6) dice.push(die);
  }
  return dice;
}

function arrangements(numbers: Faces): Faces[] {
  if (numbers.length === 1) return [numbers];
  return numbers.flatMap((first) =>
    arrangements(numbers.filter((other) => other !== first)).map((rest) => [first, ...rest]),
  );
}
