import { noOutcome, type ScoredOutcome } from '../analysis/cells.ts';
import type { Failure } from '../analysis/standings.ts';
import type { CaseResult } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import type { Store } from '../store/store.ts';

/** What a stored run says of its entry. */
export function outcomeOf(store: Store, run: Run): ScoredOutcome {
  const scores: (number | null)[] = [];
  let first: CaseResult | undefined;
  for (const result of store.results(run.id)) {
    scores[result.index] = result.score;
    if (!first && (run.verdicts.JE ? result.verdict === 'JE' : result.verdict !== 'AC')) first = result;
  }
  const { id, score, accepted, total, complete } = run;
  const firstFailure = first
    ? { case: first.verdict === 'CE' ? null : first.name, verdict: first.verdict, message: first.message }
    : null;
  const verdict = complete || run.verdicts.JE ? (first?.verdict ?? 'AC') : null;
  return { run: id, verdict, score, accepted, total, firstFailure, scores };
}

/** For an entry that has no run to speak for it. */
export function refusedOutcome(total: number, failure: Failure): ScoredOutcome {
  return { ...noOutcome(total), verdict: failure.verdict, firstFailure: failure };
}
