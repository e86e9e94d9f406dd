// One call of `judge`. The caller's memory is the only record of what is done and what is out. Redis
// is a post office that may lose or repeat anything: a batch is sent under a new id each time, only
// reports on a current id count, and a batch that Redis no longer has is sent again.
import { randomUUID } from 'node:crypto';
import type { Queue } from 'bullmq';
import type { Job, JudgeOptions } from '../../dispatch/dispatcher.ts';
import { Cancelled } from '../../exec/runner.ts';
import type { Entry } from '../../judge/entry.ts';
import { unjudged } from '../../judge/judge-case.ts';
import { JudgeError, UsageError } from '../../util/errors.ts';
import { warn } from '../../util/notices.ts';
import { printableLine } from '../../util/text.ts';
import { type Connection, isRefusal } from '../connection.ts';
import { Desk } from '../desk.ts';
import { FrameReader, type Letter } from '../frames.ts';
import type { Order, Report, Ticket } from '../protocol.ts';
import { renewBookkeeping } from '../tickets.ts';
import { briefly, pause, TIMERS, unlessAborted } from '../timers.ts';
import { Backlog, type Batch, MAX_SETBACKS } from './backlog.ts';
import { Lookout } from './lookout.ts';
import { toJudgedCase } from './outcomes.ts';
import type { Packer } from './packer.ts';
import { Supply } from './supply.ts';

/** What the rounds of one caller share. */
export interface Caller {
  id: string;
  connection: Connection;
  queue: Queue<Ticket>;
  packer: Packer;
}

interface SentBatch extends Batch {
  /** For each job, the tries that have a result. */
  judged: Set<number>[];
}

/** One being judged and one waiting, for each job that the workers can run at once. */
const BATCHES_PER_JOB = 2;

export class Round {
  private readonly id = randomUUID();
  private readonly caller: Caller;
  private readonly options: JudgeOptions;
  private readonly backlog: Backlog;
  private readonly desk: Desk;
  private readonly supply: Supply;
  private readonly lookout: Lookout;
  private readonly reader = new FrameReader();
  private readonly out = new Map<string, SentBatch>();
  private readonly machines = new Set<string>();
  private readonly ending = new AbortController();
  /** Orders to remove from Redis. */
  private readonly settled: string[] = [];
  private sent = 0;

  constructor(caller: Caller, jobs: Iterable<Job>, options: JudgeOptions) {
    this.caller = caller;
    this.options = options;
    this.backlog = new Backlog(jobs);
    this.desk = new Desk(caller.connection.redis, this.id);
    this.supply = new Supply(this.desk, caller.packer.luggage);
    this.lookout = new Lookout(caller.connection, options.onStatus);
  }

  async run(): Promise<void> {
    const { signal } = this.options;
    if (signal?.aborted) return;
    let outage: JudgeError | undefined;
    const end = (): void => this.ending.abort();
    const beat = setInterval(() => (outage ??= this.lookout.beat()) && end(), TIMERS.beatMs);
    signal?.addEventListener('abort', end);
    try {
      await this.work();
    } catch (error) {
      if (outage || !(error instanceof Cancelled)) throw outage ?? error;
    } finally {
      clearInterval(beat);
      signal?.removeEventListener('abort', end);
      end();
      await briefly(this.withdraw());
    }
  }

  private async work(): Promise<void> {
    for (let auditAt = 0; ;) {
      if (performance.now() >= auditAt) {
        await this.audit();
        auditAt = performance.now() + TIMERS.beatMs;
      }
      await this.topUp();
      if (this.out.size === 0) return;
      await this.receive();
    }
  }

  private async topUp(): Promise<void> {
    const batches: { id: string; batch: Batch; order: string }[] = [];
    const window = BATCHES_PER_JOB * Math.max(1, this.lookout.capacity);
    while (this.out.size < window) {
      const batch = this.backlog.next(window);
      if (!batch) break;
      const id = `${this.id}-${this.sent++}`;
      this.out.set(id, { ...batch, judged: batch.jobs.map(() => new Set()) });
      batches.push({ id, batch, order: JSON.stringify(this.orderFor(batch)) });
    }
    const tickets = batches.map(({ id, batch }) => ({
      name: 'batch',
      data: { round: this.id, batch: id, avoid: batch.failedOn },
      opts: { jobId: id, lifo: batch.setbacks > 0, removeOnComplete: true, removeOnFail: true },
    }));
    await this.ask(
      Promise.all([
        ...this.settled.splice(0).map((id) => this.desk.dropOrder(id)),
        ...batches.map(({ id, order }) => this.desk.putOrder(id, order)),
        tickets.length > 0 && this.caller.queue.addBulk(tickets),
      ]),
    );
  }

  private orderFor({ jobs, setbacks }: Batch): Order {
    const { id, packer } = this.caller;
    const entries = [...new Set(jobs.flatMap(({ tries }) => tries.map(({ entry }) => entry)))];
    const places = new Map<Entry, number>(entries.map((entry, place) => [entry, place]));
    return {
      caller: id,
      entries: entries.map((entry) => packer.entry(entry)),
      jobs: jobs.map(({ spec, tries }) => ({
        spec: packer.case(spec),
        tries: tries.map(({ entry, repeat }) => ({ entry: places.get(entry) as number, repeat })),
      })),
      isLastChance: setbacks >= MAX_SETBACKS,
    };
  }

  /** Renews all that is out, and sends again what has left Redis without a report. */
  private async audit(): Promise<void> {
    const { connection, queue } = this.caller;
    const { redis } = connection;
    const ids = [...this.out.keys()];
    const answers = await this.ask(
      Promise.all([
        Promise.all(ids.map((id) => redis.pexpire(queue.toKey(id), TIMERS.leaseMs))),
        // A worker reports before it gives up its ticket, so any report on a missing one is among these.
        this.desk.unread(),
        this.desk.renew(),
        renewBookkeeping(redis, queue),
        this.lookout.look(),
      ]),
    );
    if (!answers) return;
    const missing = ids.filter((_, index) => answers[0][index] === 0);
    for (let unread = missing.length > 0 ? answers[1] : 0; unread > 0;)
      unread -= (await this.receive()) || unread;
    for (const id of missing) this.fail(id, 'the queue lost it');
  }

  /** Returns the number of frames read. */
  private async receive(): Promise<number> {
    const frames = (await this.ask(this.desk.collect())) ?? [];
    for (const frame of frames) {
      const letter = this.reader.add(frame);
      if (letter) await this.read(letter);
    }
    return frames.length;
  }

  private async read({ message, attachments }: Letter): Promise<void> {
    if (message.kind === 'need') await this.ask(this.supply.provide(message.parts));
    else if (message.kind === 'stalled') this.fail(message.batch, 'its worker died or lost the queue');
    else this.accept(message, attachments);
  }

  private accept(report: Report, attachments: Uint8Array[]): void {
    const batch = this.out.get(report.batch);
    if (!batch) return;
    const { machine, outcomes, fault } = report;
    const worker = `the worker on ${printableLine(machine.host)}`;
    if (outcomes.length > 0 && !this.machines.has(machine.id)) {
      this.machines.add(machine.id);
      this.options.onMachine?.(machine);
    }
    const delivery = { machine: machine.id, attachments, luggage: this.caller.packer.luggage };
    for (const outcome of outcomes) {
      if (this.ending.signal.aborted) throw new Cancelled();
      if (batch.judged[outcome.job].has(outcome.try)) continue;
      batch.judged[outcome.job].add(outcome.try);
      const job = batch.jobs[outcome.job];
      const { entry } = job.tries[outcome.try];
      if (entry.isolation && !report.sandboxed) warn(`${worker} has --no-sandbox, and isolates nothing`);
      this.options.onResult(entry, toJudgedCase(job, outcome, delivery));
    }
    this.backlog.learn(outcomes.length, report.busyMs);
    if (fault !== undefined) {
      warn(`${worker} could not judge: ${fault}`, `fault of ${report.worker}`);
      this.fail(report.batch, `${worker} could not judge it: ${fault}`, report.worker);
    } else if (report.isLast) this.backlog.handBack(this.settle(report.batch, batch));
  }

  private fail(id: string, cause: string, culprit?: string): void {
    const batch = this.out.get(id);
    if (!batch) return;
    const jobs = this.settle(id, batch);
    const workers = this.lookout.workers.map((worker) => worker.id);
    if (jobs.length === 0 || this.backlog.retry({ ...batch, jobs }, culprit, workers)) return;
    for (const { spec, tries } of jobs) {
      for (const { entry, repeat } of tries) {
        if (this.ending.signal.aborted) throw new Cancelled();
        this.options.onResult(
          entry,
          unjudged(spec, repeat, `given up after ${MAX_SETBACKS + 1} tries: ${cause}`),
        );
      }
    }
  }

  /** Stops waiting for a batch, and returns what of it has no result. */
  private settle(id: string, { jobs, judged }: SentBatch): Job[] {
    this.out.delete(id);
    this.settled.push(id);
    return jobs
      .map(({ spec, tries }, job) => ({ spec, tries: tries.filter((_, place) => !judged[job].has(place)) }))
      .filter(({ tries }) => tries.length > 0);
  }

  /** A ticket that a worker holds cannot be removed, but that worker soon finds its order gone. */
  private async withdraw(): Promise<void> {
    await Promise.all([this.desk.clear(), ...[...this.out.keys()].map((id) => this.caller.queue.remove(id))]);
  }

  /** Undefined if the link broke on the way; an audit mends whatever that lost. */
  private async ask<T>(request: Promise<T>): Promise<T | undefined> {
    try {
      const answer = await unlessAborted(request, this.ending.signal);
      this.lookout.heard();
      return answer;
    } catch (error) {
      if (error instanceof Cancelled || error instanceof UsageError || error instanceof JudgeError)
        throw error;
      if (isRefusal(error)) throw this.caller.connection.failure(error);
      await pause(TIMERS.beatMs / 4, this.ending.signal);
      return undefined;
    }
  }
}
