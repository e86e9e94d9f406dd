import { Cancelled, type Facts, RunnerError } from '../exec/runner.ts';
import type { Slot } from '../exec/slot.ts';
import type { JudgedCase } from '../model/result.ts';
import type { Case } from '../suite/case.ts';
import type { CaseSpec } from '../suite/suite.ts';
import { describeError, UsageError } from '../util/errors.ts';
import type { Built, Entry } from './entry.ts';
import {
  deservesRerun,
  isStarved,
  ruleOnBuild,
  ruleOnCheck,
  ruleOnJudgeFault,
  ruleOnRun,
  type Ruling,
} from './verdict.ts';

/** Where a case is judged. */
export interface Bench {
  slot: Slot;
  /** Runs `work` while no other job does. */
  alone<T>(work: () => Promise<T>): Promise<T>;
}

export interface Attempt {
  spec: CaseSpec;
  repeat: number;
  entry: Entry;
  /** These may still be on their way, or have failed. */
  built: Promise<Built>;
  testCase: Promise<Case>;
}

/** What is known so far, so that a fault of the judge loses none of it. */
interface Evidence {
  testCase?: Case;
  facts?: Facts;
  answer?: Buffer | null;
  picture?: Uint8Array;
}

const NOTHING = new Uint8Array();
const UNSANDBOXED = 'solvers';

/** One solver on one case. A fault of the judge becomes JE; only what would spoil every case is thrown. */
export async function judgeCase(attempt: Attempt, bench: Bench): Promise<JudgedCase> {
  const evidence: Evidence = {};
  try {
    return record(attempt, await rule(attempt, bench, evidence), evidence);
  } catch (error) {
    if (error instanceof UsageError || error instanceof RunnerError || error instanceof Cancelled)
      throw error;
    return record(attempt, ruleOnJudgeFault(describeError(error)), evidence);
  }
}

/** The result of a case that could not be judged at all. */
export function unjudged(spec: CaseSpec, repeat: number, cause: string): JudgedCase {
  return record({ spec, repeat }, ruleOnJudgeFault(cause), {});
}

async function rule(attempt: Attempt, { slot, alone }: Bench, evidence: Evidence): Promise<Ruling> {
  const { problem, limits } = attempt.entry;
  const { input, answer } = (evidence.testCase = await attempt.testCase);
  const built = await attempt.built;
  if ('compileError' in built) return ruleOnBuild(built.compileError);

  const { program, command } = built;
  const { sandbox, cwd } = program;
  const run = (): Promise<Facts> =>
    slot.runner(sandbox ?? UNSANDBOXED, { sandbox }).run({ command, cwd, input, limits });
  evidence.facts = await run();
  if (deservesRerun(evidence.facts)) evidence.facts = await alone(run);
  const failure = ruleOnRun(evidence.facts, limits, program.outOfMemory);
  if (failure) return failure;

  evidence.answer = problem.needsAnswer ? await answer() : null;
  const checked = await problem.check(
    { input, output: evidence.facts.stdout, answer: evidence.answer },
    slot,
  );
  evidence.picture = checked.picture;
  return ruleOnCheck(checked);
}

function record(
  { spec, repeat }: Pick<Attempt, 'spec' | 'repeat'>,
  ruling: Ruling,
  evidence: Evidence,
): JudgedCase {
  const { testCase, facts } = evidence;
  const keepsCase = testCase !== undefined && !testCase.permanent;
  return {
    result: {
      index: spec.index,
      repeat,
      name: spec.name,
      seed: spec.kind === 'seed' ? spec.seed : (testCase?.seed ?? null),
      family: testCase?.family ?? null,
      inputHash: testCase?.inputHash ?? null,
      features: testCase?.features ?? {},
      verdict: ruling.verdict,
      score: ruling.score,
      message: ruling.message,
      cpuMs: facts?.cpuMs ?? null,
      wallMs: facts?.wallMs ?? null,
      memoryKiB: facts?.memoryKiB ?? null,
      starved: facts !== undefined && isStarved(facts),
      machine: null,
    },
    files: {
      input: keepsCase ? testCase.input : null,
      answer: keepsCase ? (evidence.answer ?? null) : null,
      output: facts?.stdout ?? NOTHING,
      stderr: facts?.stderr ?? NOTHING,
      picture: evidence.picture ?? null,
    },
  };
}
