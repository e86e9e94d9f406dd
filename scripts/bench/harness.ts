import { execa, type Options } from 'execa';
import { packagePath } from '../../src/util/paths.ts';

export interface Figure {
  name: string;
  value: number;
  unit: 'x' | ' ms' | ' s' | ' MiB' | '%' | '';
  atMost?: number;
  atLeast?: number;
  /** The raw measurements behind a ratio. */
  detail?: string;
}

/** What each NAME.bench.ts exports as `benchmark`. It gets an empty folder. */
export type Benchmark = (folder: string) => AsyncIterable<Figure>;

export type Task = () => Promise<unknown>;

export const CLI: string = packagePath('dist', 'croupier.cjs');

/** Runs the built command and returns its stdout. Any exit but 0 is an error. */
export async function croupier(cwd: string, words: string[], options: Options = {}): Promise<string> {
  const env = { CROUPIER_STORE: '' };
  const { stdout } = await execa(process.execPath, [CLI, ...words], {
    cwd,
    env,
    maxBuffer: 2 ** 29,
    ...options,
  });
  return String(stdout);
}

export async function timeMs(task: Task): Promise<number> {
  const startedAt = performance.now();
  await task();
  return performance.now() - startedAt;
}

/** Runs the two in turns after one warm-up each, and gives the median of the rounds' ratios. */
export async function ratio(
  subject: Task,
  baseline: Task,
  rounds: number,
): Promise<Pick<Figure, 'value' | 'unit' | 'detail'>> {
  const [subjects, baselines]: number[][] = [[], []];
  for (let round = -1; round < rounds; round++) {
    const [baselineMs, subjectMs] = [await timeMs(baseline), await timeMs(subject)];
    if (round < 0) continue;
    subjects.push(subjectMs);
    baselines.push(baselineMs);
  }
  return {
    value: median(subjects.map((ms, round) => ms / baselines[round])),
    unit: 'x',
    detail: `${Math.round(median(subjects))} ms over ${Math.round(median(baselines))} ms`,
  };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
