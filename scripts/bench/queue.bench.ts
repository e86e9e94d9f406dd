// What judging through a queue costs. The workers are on this machine, with a Redis of their own on loopback.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { findProgram } from '../../src/exec/commands.ts';
import { RedisServer } from '../../src/queue/fixtures/redis.ts';
import { packagePath } from '../../src/util/paths.ts';
import { type Benchmark, CLI, croupier, type Figure, median, ratio } from './harness.ts';

const ROUNDS = 3;
const SLOW_CASES = 200;
const SLOW_MS = 100;
const TRIVIAL_CASES = 5000;
const TICK_MS = 10;

const TRIVIAL = packagePath('cases', 'sextuple', 'solvers', 'accepted', 'in-order.c');
const SLOW_SOURCE = `#include <stdio.h>
#include <time.h>
int main(void) {
  while (clock() < CLOCKS_PER_SEC / 1000 * ${SLOW_MS}) for (volatile int i = 0; i < 10000; i++);
  for (int hand = 0; hand < 36; hand++) printf("%d %d\\n", hand / 6 + 1, hand % 6 + 1);
}
`;

interface Cost {
  callerMs: number;
  redisMs: number;
}

export const benchmark: Benchmark = async function* (folder) {
  if (!findProgram('redis-server')) return console.log('  skipped: redis-server is not installed');
  writeFileSync(join(folder, 'slow.c'), SLOW_SOURCE);
  const redis = await new RedisServer(folder).start();
  const workers = [0, 1].map(() =>
    execa(process.execPath, [CLI, 'worker', '--queue', redis.url, '--jobs', '1'], { reject: false }),
  );
  try {
    yield* figures(folder, redis);
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(workers);
    await redis.stop();
  }
};

async function* figures(folder: string, redis: RedisServer): AsyncIterable<Figure> {
  const run = (solver: string, cases: number, flags: string[]): Promise<string> =>
    croupier(folder, ['run', 'sextuple', solver, '--seeds', `1-${cases}`, ...flags], { timeout: 120_000 });
  const queue = ['--queue', redis.url];
  const cost = async (solver: string, cases: number): Promise<Cost> => {
    const [callerBefore, redisBefore] = [reapedCpuMs(), cpuMsOf(redis.pid)];
    await run(solver, cases, queue);
    return { callerMs: reapedCpuMs() - callerBefore, redisMs: cpuMsOf(redis.pid) - redisBefore };
  };

  const slowCosts: Cost[] = [];
  const remote = async (): Promise<unknown> => slowCosts.push(await cost('slow.c', SLOW_CASES));
  yield {
    name: `two one-job workers over --jobs 2, ${SLOW_MS} ms cases`,
    ...(await ratio(remote, () => run('slow.c', SLOW_CASES, ['--jobs', '2']), ROUNDS)),
    atMost: 1.15,
  };

  const [, start, trivial] = [
    await cost(TRIVIAL, 2),
    await cost(TRIVIAL, 2),
    await cost(TRIVIAL, TRIVIAL_CASES),
  ];
  const perCase = (costs: Cost[], side: keyof Cost, cases: number): number =>
    (median(costs.map((each) => each[side])) - start[side]) / cases;
  const callerMs = perCase(slowCosts, 'callerMs', SLOW_CASES);
  const redisMs = perCase(slowCosts, 'redisMs', SLOW_CASES);
  yield { name: "the caller's CPU to start", value: start.callerMs, unit: ' ms' };
  yield { name: `the caller's CPU a case, ${SLOW_MS} ms cases`, value: callerMs, unit: ' ms' };
  yield { name: `Redis's CPU a case, ${SLOW_MS} ms cases`, value: redisMs, unit: ' ms' };
  for (const [side, whose] of [
    ['callerMs', "the caller's"],
    ['redisMs', "Redis's"],
  ] as const) {
    const value = perCase([trivial], side, TRIVIAL_CASES);
    yield { name: `${whose} CPU a case, trivial cases in full batches`, value, unit: ' ms' };
  }
  for (const caseMs of [SLOW_MS, 2000]) {
    yield {
      name: `estimate: one-job workers a caller can feed, ${caseMs} ms cases`,
      value: Math.floor(caseMs / Math.max(callerMs, redisMs)),
      unit: '',
      detail: `a case's time over the larger cost a case at ${SLOW_MS} ms`,
    };
  }
}

/** Of the children that have ended. Redis and the workers are still running, so they do not count. */
function reapedCpuMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return (Number(fields[13]) + Number(fields[14])) * TICK_MS;
}

function cpuMsOf(pid: number): number {
  return Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
}
