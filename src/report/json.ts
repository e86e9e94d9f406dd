import type { CaseResult } from '../model/result.ts';
import type { Run } from '../model/run.ts';

const SCHEMA = 1;
const CASES_PER_CHUNK = 500;

export function jsonDocument(fields: object): string {
  return `${JSON.stringify({ schema: SCHEMA, ...fields }, null, 2)}\n`;
}

/** A run without its cases. The salt stays out, so that results can be shared. */
export function runJson(run: Run): object {
  const { problem, suite, limits, language, solverHash, sandbox, jobs, repeat } = run.settings;
  return {
    id: run.id,
    name: run.name,
    problem: problem.name,
    complete: run.complete,
    score: run.score,
    accepted: run.accepted,
    total: run.total,
    finished: run.finished,
    stoppedEarly: run.stoppedEarly ?? false,
    verdicts: run.verdicts,
    objective: problem.objective,
    startedAt: run.startedAt,
    suite:
      suite.kind === 'seeds'
        ? {
            kind: suite.kind,
            seeds: suite.seeds,
            generatorVersion: suite.generatorVersion,
            salted: suite.salt !== '',
          }
        : suite,
    limits,
    language,
    solverHash,
    sandbox,
    jobs,
    repeat,
    machine: run.machine,
    gitCommit: run.gitCommit,
  };
}

export function caseJson(result: CaseResult): object {
  const { name, verdict, score, cpuMs, wallMs, memoryKiB, message } = result;
  const { seed, family, repeat, inputHash, features, starved, machine } = result;
  return {
    name,
    verdict,
    score,
    cpuMs,
    wallMs,
    memoryKiB,
    message,
    seed,
    family,
    repeat,
    inputHash,
    features,
    starved,
    machine,
  };
}

/** A run's whole document in pieces, one case a line, so that a million cases need little memory. */
export function* runDocument(run: Run, results: Iterable<CaseResult>, extra: object = {}): Iterable<string> {
  let chunk = `${jsonDocument({ ...runJson(run), ...extra }).slice(0, -3)},\n  "cases": [`;
  let count = 0;
  for (const result of results) {
    chunk += `${count === 0 ? '' : ','}\n    ${JSON.stringify(caseJson(result))}`;
    if (++count % CASES_PER_CHUNK === 0) {
      yield chunk;
      chunk = '';
    }
  }
  yield `${chunk}\n  ]\n}\n`;
}
