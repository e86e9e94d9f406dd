import { randomUUID } from 'node:crypto';
import { type Job, WaitingError } from 'bullmq';
import type { LocalDispatcher } from '../../dispatch/local.ts';
import { Cancelled } from '../../exec/runner.ts';
import { warn } from '../../util/notices.ts';
import type { Connection } from '../connection.ts';
import { Desk } from '../desk.ts';
import { decode, type Member, orderSchema, type Ticket, ticketSchema, VERSION } from '../protocol.ts';
import { readRoster } from '../roster.ts';
import { pause, TIMERS } from '../timers.ts';
import { BatchRun } from './batch.ts';
import { pruneBlobs } from './blob-cache.ts';
import { Line } from './line.ts';
import { Workshop } from './workshop.ts';

interface Client {
  workshop: Workshop;
  batches: number;
  servedAt: number;
}

/** A batch in hand. */
interface Hold {
  line: Line;
  stop: AbortController;
}

/** Where a worker deals with the tickets that BullMQ hands it, one in each lane. */
export class Station {
  readonly member: Member;
  /** Results sent so far. */
  judged = 0;
  private readonly connection: Connection;
  private readonly sandbox: boolean;
  private readonly freeLanes: LocalDispatcher[];
  private readonly clients = new Map<string, Client>();
  private readonly holds = new Set<Hold>();
  private isStopped = false;

  constructor(connection: Connection, lanes: LocalDispatcher[], sandbox: boolean) {
    this.connection = connection;
    this.sandbox = sandbox;
    this.freeLanes = [...lanes];
    this.member = { id: randomUUID(), version: VERSION, host: lanes[0].machine.host, jobs: lanes.length };
  }

  get isBusy(): boolean {
    return this.holds.size > 0;
  }

  async take(job: Job): Promise<void> {
    // A ticket whose caller was killed may have expired, leaving an empty job.
    const ticket = ticketSchema.safeParse(job.data).data;
    if (!ticket) return;
    const line = new Line(new Desk(this.connection.redis, ticket.round), ticket.batch);
    const hold = { line, stop: new AbortController() };
    line.signal.addEventListener('abort', () => hold.stop.abort());
    if (this.isStopped) hold.stop.abort();
    this.holds.add(hold);
    try {
      // The caller counts the deaths, and knows what the dead worker had reported.
      if (job.stalledCounter > 0)
        await line.send({ message: { kind: 'stalled', batch: ticket.batch }, attachments: [] });
      else if (await this.isForOthers(ticket)) await passOn(job);
      else await this.judge(ticket, hold);
    } catch (error) {
      if (error instanceof WaitingError) throw error;
      if (!(error instanceof Cancelled)) warn(`a batch was dropped: ${this.connection.explain(error)}`);
    } finally {
      line.close();
      this.holds.delete(hold);
    }
  }

  /** Ends the running cases. Their callers get what is finished, and send the rest elsewhere. */
  stop(): void {
    this.isStopped = true;
    for (const { stop } of this.holds) stop.abort();
  }

  /** Gives up without a word to the callers. */
  abandon(): void {
    for (const { line } of this.holds) line.close();
  }

  /** Frees the files and sandboxes of callers that have been quiet for `quietMs`. */
  async tidy(quietMs: number): Promise<void> {
    const gone = [...this.clients].filter(
      ([, { batches, servedAt }]) => batches === 0 && performance.now() - servedAt >= quietMs,
    );
    if (gone.length === 0) return;
    for (const [id, { workshop }] of gone) {
      this.clients.delete(id);
      workshop.close();
    }
    if (this.clients.size === 0) pruneBlobs();
    await Promise.all(this.freeLanes.map((lane) => lane.close()));
  }

  private async isForOthers({ avoid }: Ticket): Promise<boolean> {
    if (!avoid.includes(this.member.id)) return false;
    const members = await readRoster(this.connection.redis);
    return members.some(({ id, version }) => version === VERSION && !avoid.includes(id));
  }

  private async judge({ batch }: Ticket, { line, stop }: Hold): Promise<void> {
    const order = decode(orderSchema, await line.order());
    const client = this.clients.get(order.caller) ?? {
      workshop: new Workshop(this.sandbox),
      batches: 0,
      servedAt: 0,
    };
    this.clients.set(order.caller, client);
    const lane = this.freeLanes.pop() as LocalDispatcher;
    const from = { batch, worker: this.member.id, machine: lane.machine, sandboxed: this.sandbox };
    const run = new BatchRun({ order, line, workshop: client.workshop, lane, signal: stop.signal, from });
    client.batches++;
    try {
      await run.run();
    } finally {
      client.batches--;
      client.servedAt = performance.now();
      this.freeLanes.push(lane);
      this.judged += run.reported;
      if (run.fault !== undefined) warn(`could not judge: ${run.fault}`);
    }
  }
}

/** Puts the ticket back, and stands aside for long enough that another worker takes it. */
async function passOn(job: Job): Promise<never> {
  await job.moveToWait(job.token);
  await pause(TIMERS.beatMs / 2);
  throw new WaitingError();
}
