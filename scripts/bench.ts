// `npm run bench [topic...]`: prints each figure beside its target. docs/performance.md gives the method.
import { mkdirSync, readdirSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { removeTemporary, temporaryFolder } from '../src/util/files.ts';
import { packagePath } from '../src/util/paths.ts';
import type { Benchmark, Figure } from './bench/harness.ts';

const SUFFIX = '.bench.ts';
const folder = packagePath('scripts', 'bench');
const topics = readdirSync(folder).flatMap((name) =>
  name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : [],
);
const wanted = process.argv.slice(2);
const unknown = wanted.find((topic) => !topics.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${topics.join(', ')}`);
  process.exit(2);
}

// Node.js reads these at every start, which would slow the baselines and flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_OPTIONS;

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node.js ${process.versions.node}`);
for (const topic of wanted.length > 0 ? wanted : topics) {
  const { benchmark } = (await import(pathToFileURL(join(folder, topic + SUFFIX)).href)) as {
    benchmark: Benchmark;
  };
  const workspace = temporaryFolder(tmpdir());
  mkdirSync(join(workspace, 'work'));
  console.log(`\n${topic}`);
  for await (const figure of benchmark(join(workspace, 'work'))) console.log(describe(figure));
  removeTemporary(workspace);
}

function describe({ name, value, unit, atMost, atLeast, detail }: Figure): string {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const bound = atMost === undefined ? atLeast !== undefined && `at least ${atLeast}` : `at most ${atMost}`;
  const target = bound ? `${met ? 'met' : 'MISSED'}: ${bound}${unit}` : '';
  return `  ${name.padEnd(58)} ${`${value.toFixed(2)}${unit}`.padStart(12)}  ${target.padEnd(24)} ${detail ?? ''}`.trimEnd();
}
