import type { Generator } from './generator.ts';
import type { Rng } from './rng.ts';

export type Build<Input> = (rng: Rng) => Input;

/** Each family's name, with one builder for each of its cases in a round of seeds. */
export type Families<Input> = Record<string, readonly Build<Input>[]>;

const MAX_TRIES = 100_000;

/** Deals one case from each family in turn, so that the first few seeds already meet every family. */
export function fromFamilies<Input>(families: Families<Input>): Generator<Input> {
  const round = Object.entries(families)
    .flatMap(([family, builds]) => builds.map((build, rank) => ({ family, build, rank })))
    .sort((a, b) => a.rank - b.rank);
  return (rng, seed) => {
    const { family, build } = round[seed % round.length];
    return { family, input: build(rng) };
  };
}

/** Draws again until the case holds its trap, so that no salt is a lucky one for a wrong solver. */
export function until<Input>(holds: (input: Input) => boolean, build: Build<Input>): Build<Input> {
  return (rng) => {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const input = build(rng);
      if (holds(input)) return input;
    }
    throw new Error(`No case held its trap in ${MAX_TRIES} tries`);
  };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
