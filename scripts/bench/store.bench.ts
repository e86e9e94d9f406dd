// Whether reading two runs gets slower as the store around them grows.
import { join } from 'node:path';
import type { JudgedCase } from '../../src/model/result.ts';
import { Store } from '../../src/store/store.ts';
import { sha256 } from '../../src/util/hash.ts';
import { packagePath } from '../../src/util/paths.ts';
import { type Benchmark, croupier, ratio } from './harness.ts';

const SOLVER = packagePath('cases', 'sextuple', 'solvers', 'accepted', 'in-order.c');
const CASES = 1000;
const RUNS = 1000;
const ROUNDS = 9;

export const benchmark: Benchmark = async function* (folder) {
  const [small, large] = [join(folder, 'small'), join(folder, 'large')];
  await croupier(folder, [
    'run',
    'sextuple',
    SOLVER,
    '--seeds',
    `0-${CASES - 1}`,
    '--store',
    join(folder, 'model'),
  ]);
  const names = Array.from({ length: RUNS }, (_, i) => `run-${i}`);
  const compared = [names[RUNS >> 2], names[RUNS >> 1]];
  fill(small, compared, join(folder, 'model'));
  fill(large, names, join(folder, 'model'));

  const commands: [string, string[]][] = [
    ['history', ['history']],
    [`history --json (all ${RUNS} runs)`, ['history', '--json']],
    ['compare of two runs', ['compare', 'sextuple', ...compared]],
  ];
  for (const [name, words] of commands) {
    const on = (store: string) => () => croupier(folder, [...words, '--store', store]);
    yield {
      name: `${name}, ${RUNS * CASES} results over ${2 * CASES}`,
      atMost: 2,
      ...(await ratio(on(large), on(small), ROUNDS)),
    };
  }
};

/** Copies of a real run, with its outputs, under these names. Each has its own scores and solver hash. */
function fill(dir: string, names: string[], modelDir: string): void {
  const [model, store] = [Store.open(modelDir), Store.open(dir)];
  const run = model.findRun('last');
  const cases = Array.from(model.results(run.id), (result): JudgedCase => ({
    result,
    files: model.files(run.id, result.index),
  }));
  for (const name of names) {
    const solverHash = sha256(name);
    const writer = store.createRun({
      ...run,
      name,
      settings: { ...run.settings, solverHash },
      sources: model.sources(run.id),
    });
    for (const { result, files } of cases) {
      const bonus = parseInt(solverHash[result.index % solverHash.length], 16);
      writer.add({ result: { ...result, score: (result.score ?? 0) + bonus }, files });
    }
    writer.finish();
  }
  model.close();
  store.close();
}
