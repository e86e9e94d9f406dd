import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/util/paths.ts';
import { type Benchmark, croupier, median, timeMs } from './harness.ts';

const ROUNDS = 3;

/** Time and memory as a run grows. */
export const benchmark: Benchmark = async function* (folder) {
  const probe = join(folder, 'peak.cjs');
  writeFileSync(probe, "process.on('exit', () => console.log(process.resourceUsage().maxRSS));\n");
  const solver = packagePath('cases', 'sextuple', 'solvers', 'accepted', 'in-order.c');
  let peakKiB = 0;
  const run = (cases: number): Promise<number> =>
    timeMs(async () => {
      const env = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}`, CROUPIER_STORE: '' };
      const stdout = await croupier(folder, ['run', 'sextuple', solver, `--seeds=0-${cases - 1}`], { env });
      peakKiB = Math.max(peakKiB, Number(stdout.split('\n').at(-1)));
    });

  await run(1);
  const [small, large]: number[][] = [[], []];
  while (large.length < ROUNDS) {
    small.push(await run(10_000));
    large.push(await run(100_000));
  }
  yield {
    name: '100,000 cases over 10,000',
    value: median(large.map((ms, round) => ms / small[round])),
    unit: 'x',
    atMost: 11,
    detail: `${Math.round(median(large))} ms over ${Math.round(median(small))} ms`,
  };
  yield { name: "the harness's peak memory", value: peakKiB / 1024, unit: ' MiB', atMost: 300 };
};
