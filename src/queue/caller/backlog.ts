import type { Job } from '../../dispatch/dispatcher.ts';

export interface Batch {
  jobs: Job[];
  /** Failures that count against it. */
  setbacks: number;
  failedOn: string[];
}

/** A batch that has failed this often gets its last chance. */
export const MAX_SETBACKS = 3;
/** One case may be the cause, so from here on each goes by itself. */
const SPLIT_AT_SETBACKS = 2;
const MAX_WORKERS_TRIED = 32;

const MAX_BATCH_JOBS = 256;
const SHORTEST_BATCH_MS = 50;
const LONGEST_BATCH_MS = 1000;
/** Batches stay small beside the time spent so far, so that no worker idles long at the end. */
const BATCH_SHARE_OF_ELAPSED = 1 / 40;

/** The jobs that are not with the workers, cut into batches that are worth a trip. */
export class Backlog {
  private readonly fresh: Iterator<Job>;
  private readonly handedBack: Job[] = [];
  private readonly retries: Batch[] = [];
  private msPerTry = Infinity;
  private firstTimedAt: number | undefined;

  constructor(jobs: Iterable<Job>) {
    this.fresh = jobs[Symbol.iterator]();
  }

  next(): Batch | undefined {
    const retry = this.retries.shift();
    if (retry) return retry;
    const elapsedMs = performance.now() - (this.firstTimedAt ?? performance.now());
    let roomMs = Math.min(LONGEST_BATCH_MS, Math.max(SHORTEST_BATCH_MS, elapsedMs * BATCH_SHARE_OF_ELAPSED));
    const jobs: Job[] = [];
    while (jobs.length < MAX_BATCH_JOBS) {
      const job = this.handedBack.shift() ?? (this.fresh.next().value as Job | undefined);
      if (!job) break;
      jobs.push(job);
      const costMs = job.tries.length * this.msPerTry;
      if ((roomMs -= costMs) < costMs) break;
    }
    return jobs.length > 0 ? { jobs, setbacks: 0, failedOn: [] } : undefined;
  }

  learn(tries: number, busyMs: number): void {
    if (tries === 0) return;
    const seen = busyMs / tries;
    this.msPerTry = this.firstTimedAt === undefined ? seen : (this.msPerTry + seen) / 2;
    this.firstTimedAt ??= performance.now();
  }

  /** Jobs that a worker did not get round to. */
  handBack(jobs: Job[]): void {
    this.handedBack.unshift(...jobs);
  }

  /**
   * Queues a failed batch again, or returns false if that was its last chance. A worker's fault does
   * not count while another of `workers` has yet to try: that one may have the compiler.
   */
  retry({ jobs, setbacks, failedOn }: Batch, culprit: string | undefined, workers: string[]): boolean {
    if (setbacks >= MAX_SETBACKS) return false;
    const isNews =
      culprit !== undefined && !failedOn.includes(culprit) && failedOn.length < MAX_WORKERS_TRIED;
    const tried = isNews ? [...failedOn, culprit] : failedOn;
    const count = setbacks + Number(!isNews || workers.every((id) => tried.includes(id)));
    const groups = count >= SPLIT_AT_SETBACKS ? jobs.map((job) => [job]) : [jobs];
    this.retries.push(...groups.map((group) => ({ jobs: group, setbacks: count, failedOn: tried })));
    return true;
  }
}
