import { once } from 'node:events';
import { Worker } from 'bullmq';
import { LocalDispatcher } from '../../dispatch/local.ts';
import { trySandbox } from '../../toolchain/diagnose.ts';
import { JudgeError } from '../../util/errors.ts';
import { warn } from '../../util/notices.ts';
import { plural } from '../../util/text.ts';
import { takeAddress } from '../address.ts';
import { Connection, isRefusal } from '../connection.ts';
import { VERSION } from '../protocol.ts';
import { signIn, signOut } from '../roster.ts';
import { PREFIX, QUEUE_NAME, renewBookkeeping } from '../tickets.ts';
import { briefly, pause, TIMERS } from '../timers.ts';
import { openLanes } from './lanes.ts';
import { Station } from './station.ts';

export interface ServeOptions {
  url: string;
  jobs: number | undefined;
  sandbox: boolean;
  /** With the reason 'SIGTERM' the worker finishes what it holds; with any other it hands that back. */
  signal: AbortSignal;
  log: (line: string) => void;
}

/** Judges batches from the queue until the signal. */
export async function serve(options: ServeOptions): Promise<void> {
  const { sandbox, signal, log } = options;
  const address = takeAddress(options.url);
  const { pool } = await LocalDispatcher.open(options.jobs);
  const trial = sandbox ? await trySandbox(pool.backend) : undefined;
  if (trial && !trial.ok) throw new JudgeError(trial.detail);
  if (!sandbox) warn('without the sandbox, whoever can write to the queue can do all that this user can');

  const connection = new Connection(address);
  const station = new Station(connection, openLanes(pool.backend, pool.size), sandbox);
  try {
    if (!(await connection.reach(AbortSignal.timeout(TIMERS.beatMs)))) {
      log(describeOutage(connection));
      if (!(await connection.reach(signal))) return;
    }
    await work(connection, station, options);
    log(`Stopped after judging ${plural(station.judged, 'case')}`);
  } finally {
    connection.close();
    await station.tidy(0);
  }
}

async function work(connection: Connection, station: Station, options: ServeOptions): Promise<void> {
  const { sandbox, signal, log } = options;
  const { redis } = connection;
  const { member } = station;
  await signIn(redis, member).catch((error: unknown) => Promise.reject(connection.failure(error)));
  const worker = new Worker(QUEUE_NAME, (job) => station.take(job), {
    connection: redis,
    prefix: PREFIX,
    concurrency: member.jobs,
    lockDuration: TIMERS.lockMs,
    stalledInterval: TIMERS.stallCheckMs,
    // The caller decides when to give up.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: TIMERS.beatMs,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  // Broken links are reported by the heartbeat, and lost locks are the caller's to mend.
  worker.on('error', (error) => isRefusal(error) && warn(connection.failure(error).message));
  const stopBeating = beat(connection, log, () =>
    Promise.all([signIn(redis, member), renewBookkeeping(redis, worker), station.tidy(TIMERS.leaseMs)]),
  );
  log(
    `Judging for ${connection.shown}: ${plural(member.jobs, 'job')}, ${sandbox ? 'sandboxed' : 'no sandbox'}, Croupier ${VERSION}`,
  );

  if (!signal.aborted) await once(signal, 'abort');
  await worker.pause(true);
  if (signal.reason !== 'SIGTERM') station.stop();
  else if (station.isBusy) log('Finishing the cases in hand');
  await drain(connection, station);
  stopBeating();
  await briefly(worker.close(!connection.isUp));
  if (connection.isUp)
    await briefly(Promise.all([signOut(redis, member.id), renewBookkeeping(redis, worker)]));
}

/** Calls `renew` once a beat while the link is up, and logs when it breaks and mends. Returns what stops it. */
function beat(connection: Connection, log: ServeOptions['log'], renew: () => Promise<unknown>): () => void {
  let wasUp = true;
  const timer = setInterval(() => {
    if (connection.isUp !== wasUp) log(wasUp ? describeOutage(connection) : `${connection.shown} is back`);
    wasUp = connection.isUp;
    if (wasUp) renew().catch((error: unknown) => warn(connection.failure(error).message));
  }, TIMERS.beatMs);
  return () => clearInterval(timer);
}

/** Waits for the batches in hand, unless Redis stays away and their results could go nowhere. */
async function drain(connection: Connection, station: Station): Promise<void> {
  for (let upAt = performance.now(); station.isBusy; await pause(10)) {
    if (connection.isUp) upAt = performance.now();
    else if (performance.now() - upAt > TIMERS.farewellMs) station.abandon();
  }
}

function describeOutage({ shown, trouble }: Connection): string {
  return `${shown} is unreachable (${trouble}); trying again`;
}
