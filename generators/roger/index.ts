import type { RogerInput } from '../../checkers/roger/input.ts';
import type { Generated, GeneratorVersions } from '../generator.ts';
import type { Rng } from '../rng.ts';
import { PLAIN_DIE } from '../rolling/dice.ts';

export const rogerGenerators: GeneratorVersions<RogerInput> = [openBoard];

function openBoard(rng: Rng): Generated<RogerInput> {
  const [columns, rows] = [rng.int(2, 40), rng.int(2, 40)];
  const board = Array.from({ length: rows }, () => Array.from({ length: columns }, () => rng.int(0, 255)));
  const [start, target] = [0.5, 0.2].map((known) => ({
    column: rng.int(1, columns),
    row: rng.int(1, rows),
    faces: rng.shuffled(PLAIN_DIE).map((face) => (rng.chance(known) ? face : 0)),
  }));
  return { family: 'random', input: { task: 2, columns, rows, board, start, target } };
}
