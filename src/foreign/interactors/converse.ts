import type { Facts } from '../../exec/runner.ts';
import type { Slot } from '../../exec/slot.ts';
import type { InteractRequest, Problem } from '../../problems/problem.ts';
import { JudgeError } from '../../util/errors.ts';
import type { Desk } from '../desk.ts';
import { NOTHING, type ProblemProgram, withDesk } from '../program.ts';
import { Wires } from './wires.ts';

export type Interact = NonNullable<Problem['interact']>;

const OUTLASTING_MS = 1000;

export interface Meeting {
  program: ProblemProgram;
  args: string[];
  desk: Desk;
  /** For an interactor that opens the FIFOs by itself, and is started with a plain stdin and stdout. */
  relayed?: { cwd?: string; input: Buffer; wrapper: string[]; hasJoined?: () => boolean };
}

/** The facts that every protocol passes on to the verdict. */
export interface Conversation {
  solver: Facts;
  interactor: Facts;
  interactorEndedFirst: boolean;
  interactorTimeMs: number;
}

/** Runs the solver and the interactor together, each in its own runner and sandbox. */
export async function converse(
  { solver }: InteractRequest,
  { program, args, desk, relayed }: Meeting,
  slot: Slot,
): Promise<Conversation> {
  const wires = Wires.of(slot);
  const built = await program.prepare(slot);
  // It must outlast the solver, or a solver's silence would look like the interactor's fault.
  const limits = { ...program.limits, wallMs: solver.limits.wallMs + program.limits.timeMs + OUTLASTING_MS };
  const { sandbox, cwd } = solver.program;
  const ends = await wires.join(
    {
      key: sandbox ?? wires,
      sandbox,
      execution: { command: solver.command, cwd, input: NOTHING, limits: solver.limits },
    },
    {
      key: program,
      sandbox: built.sandbox && withDesk(built.sandbox, desk),
      execution: {
        command: [...(relayed?.wrapper ?? []), ...built.command(limits), ...args],
        cwd: relayed?.cwd ?? built.cwd,
        input: relayed?.input ?? NOTHING,
        limits,
        dialogue: relayed ? undefined : { stdin: wires.fromSolver, stdout: wires.toSolver },
      },
    },
    relayed?.hasJoined,
  );
  program.checkUnedited();
  if (!ends.solver) {
    const cause = ends.judge.status === 0 ? 'ended without starting the solver' : undefined;
    throw new JudgeError(program.blame(ends.judge, cause));
  }
  return {
    solver: ends.solver,
    interactor: ends.judge,
    interactorEndedFirst: ends.judge.endedAtMs < ends.solver.endedAtMs,
    interactorTimeMs: program.limits.timeMs,
  };
}
