import { kattisArguments, type KattisSetup, readKattisEnd } from '../checkers/kattis.ts';
import { NOTHING } from '../program.ts';
import { converse, type Interact } from './converse.ts';

export function kattisInteractor(setup: KattisSetup): Interact {
  const { program } = setup;
  return (request, slot) =>
    program.atDesk(slot, async (desk) => {
      const talk = await converse(
        request,
        { program, desk, args: kattisArguments(setup, request, desk) },
        slot,
      );
      return { ...talk, output: NOTHING, outcome: readKattisEnd(setup, talk.interactor, desk) };
    });
}
