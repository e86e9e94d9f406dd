import type { Problem } from '../../problems/problem.ts';
import { JudgeError, UsageError } from '../../util/errors.ts';
import type { Check } from '../checkers/checker.ts';
import type { ProblemProgram } from '../program.ts';
import type { Interact } from './converse.ts';

/** An interactive problem's answer is what the interactor records of its dialogue with the reference. */
export function interactiveReference(
  reference: ProblemProgram,
  args: string[],
  interact: Interact,
): Problem['reference'] {
  return async (input, slot) => {
    const program = await reference.prepare(slot);
    const { limits } = reference;
    const solver = { program, command: [...program.command(limits), ...args], limits };
    const talk = await interact({ input, answer: null, solver, isReference: true }, slot);
    reference.checkUnedited();
    if (talk.outcome.status === 'accepted' || !talk.interactorEndedFirst) reference.outputOf(talk.solver);
    if (talk.outcome.status !== 'accepted')
      throw new JudgeError(`${reference.label} was not accepted: ${talk.outcome.message}`);
    return talk.output;
  };
}

export const refuseCheck: Check = async () => {
  throw new UsageError(
    'this problem is interactive and has no checker for a saved output; judge the solver with croupier run',
  );
};
