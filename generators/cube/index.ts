import type { CubeInput } from '../../checkers/cube/input.ts';
import type { Generated, GeneratorVersions } from '../generator.ts';
import type { Rng } from '../rng.ts';

export const cubeGenerators: GeneratorVersions<CubeInput> = [uniform];

function uniform(rng: Rng): Generated<CubeInput> {
  const squares = rng.shuffled(Array.from({ length: 64 }, (_, index) => index));
  const [start, end] = squares.map((index) => ({ column: (index % 8) + 1, row: (index >> 3) + 1 }));
  return {
    family: 'random',
    input: { start, end, numbers: Array.from({ length: 6 }, () => rng.int(0, 1000)) },
  };
}
