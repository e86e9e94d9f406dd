import { join } from 'node:path';
import type { Slot } from '../../exec/slot.ts';
import type { Checked, CheckRequest } from '../../problems/problem.ts';
import type { Check, Setup } from '../checkers/checker.ts';
import { givesTestlibScore, readTestlibEnd } from '../checkers/testlib.ts';
import { plainBytes } from '../encoding.ts';
import { NOTHING } from '../program.ts';
import type { Interact } from './converse.ts';
import { converseAllowingClose } from './half-close.ts';

export interface LogCheckers {
  /** The one that croupier.yaml names, if any. */
  declared: Check | undefined;
  /** The same, or else `tokens`, with no need for a score. */
  passOrFail: Check;
}

/** After an accepted dialogue, a checker reads the interactor's log as the output. */
export function testlibInteractor(setup: Setup, checkers: LogCheckers): Interact {
  const { program, args, scored } = setup;
  return async (request, slot) => {
    const { input, answer } = request;
    const talk = await program.atDesk(slot, async (desk) => {
      const files = [
        desk.put('input', input),
        join(desk.emptyFolder(), 'log'),
        desk.put('answer', answer ?? NOTHING),
      ];
      const ends = await converseAllowingClose(request, { program, desk, args: [...files, ...args] }, slot);
      return { ...ends, output: desk.take('log') ?? NOTHING };
    });
    const scores = scored && (!checkers.declared || givesTestlibScore(talk.interactor));
    const outcome = readTestlibEnd({ ...setup, scored: scores }, talk.interactor);
    if (outcome.status !== 'accepted' || request.isReference) return { ...talk, outcome };
    const log = {
      input,
      output: talk.output,
      answer: answer && plainBytes(answer),
      sourcePath: request.sourcePath,
    };
    return { ...talk, outcome: await checkLog(log, outcome, scores, checkers, slot) };
  };
}

async function checkLog(
  log: CheckRequest,
  own: Checked,
  ownScoreCounts: boolean,
  { declared, passOrFail }: LogCheckers,
  slot: Slot,
): Promise<Checked> {
  if (declared && !ownScoreCounts) return declared(log, slot);
  const isComparable =
    !ownScoreCounts && log.answer !== null && log.answer.length > 0 && log.output.length > 0;
  if (!declared && !isComparable) return own;
  const checked = await passOrFail(log, slot);
  if (checked.status === 'accepted') return own;
  return { ...checked, message: `in the interactor's log: ${checked.message}` };
}
