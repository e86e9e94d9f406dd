import type { RogerInput } from '../../checkers/roger/input.ts';
import { fromFamilies } from '../families.ts';
import type { GeneratorVersions } from '../generator.ts';
import { boardFamilies } from './boards.ts';
import { diceFamilies } from './dice.ts';
import { mazeFamilies } from './mazes.ts';
import { returnFamilies } from './returns.ts';
import { unreachableFamilies } from './unreachable.ts';

export const rogerGenerators: GeneratorVersions<RogerInput> = [
  fromFamilies({
    ...diceFamilies,
    ...returnFamilies,
    ...unreachableFamilies,
    ...boardFamilies,
    ...mazeFamilies,
  }),
];
