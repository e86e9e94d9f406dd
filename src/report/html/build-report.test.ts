import { createCipheriv } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { compareRuns } from '../../analysis/compare.ts';
import { judged } from '../../store/fixtures/runs.ts';
import { publicName } from './describe.ts';
import {
  dataOf,
  emptyStore,
  everythingIn,
  reportFile,
  standingsOf,
  storeRun,
  unpack,
} from './fixtures/reports.ts';

const store = emptyStore();
afterAll(() => store.close());

const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
/** Bytes that do not compress, the same in every test run. */
const noise = (size) => stream.update(Buffer.alloc(size));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const failed = (verdict, message = '') => ({ verdict, score: null, message });
const detailed = (html, run) =>
  Object.keys(dataOf(html).files.details).flatMap((key) =>
    key.startsWith(run.id) ? Number(key.split('/')[1]) : [],
  );

describe('the size of a report', () => {
  test('stays under 20 MB when 10,000 cases all fail, with long messages and outputs', async () => {
    const cases = times(10_000, (index) =>
      judged(index, failed(index === 9999 ? 'RE' : 'WA', noise(300).toString('base64')), {
        output: noise(index < 150 ? 180_000 : 10),
      }),
    );
    const run = storeRun(store, cases);
    const { html, omissions } = await reportFile(store, { runs: [run] });
    const { report } = dataOf(html);
    expect(Buffer.byteLength(html)).toBeLessThan(20_000_000);
    expect(JSON.parse(unpack(report.runs[0].cases))).toHaveLength(10_000);
    expect(detailed(html, run)).toContain(9999);
    expect(report.notes).toEqual(omissions);
    expect(omissions[0]).toContain(`${detailed(html, run).length} of 10000 results`);
  });

  test.for([
    ['max', [100, 0, 1]],
    ['min', [100, 199, 198]],
  ])('gives its room to failures, then to the worst scores: %s', async ([objective, first]) => {
    const cases = times(200, (index) =>
      judged(index, index === 100 ? failed('WA') : { score: index }, { output: noise(10_000) }),
    );
    const run = storeRun(store, cases, {}, { problem: { locator: '/gone', name: 'p', objective } });
    const { html } = await reportFile(store, { runs: [run] }, 600_000);
    expect(Buffer.byteLength(html)).toBeLessThanOrEqual(600_000);
    expect(detailed(html, run)).toEqual(expect.arrayContaining(first));
    expect(detailed(html, run)).not.toContain(99);
  });

  test('keeps both solvers’ files where they differ most', async () => {
    const runs = [0, 50].map((gain) =>
      storeRun(
        store,
        times(200, (index) =>
          judged(index, { score: index + (index === 150 ? gain : 0) }, { output: noise(10_000) }),
        ),
      ),
    );
    const entries = runs.map(({ id }) => ({ name: id, results: [...store.results(id)] }));
    const comparisons = [{ runs, comparison: compareRuns(entries, { objective: 'max' }), warnings: [] }];
    const { html } = await reportFile(store, { runs, comparisons }, 600_000);
    for (const run of runs) expect(detailed(html, run)).toContain(150);
  });

  test('shortens messages before it lets the rows fill the file', async () => {
    const run = storeRun(
      store,
      times(3000, (index) => judged(index, failed('WA', noise(180).toString('base64')))),
    );
    const { html, omissions } = await reportFile(store, { runs: [run] }, 700_000);
    expect(Buffer.byteLength(html)).toBeLessThanOrEqual(700_000);
    expect(omissions.at(-1)).toContain('Messages are left out');
  });

  test('keeps the ends of a huge output, and leaves out a huge picture', async () => {
    const output = Buffer.concat([Buffer.from('first'), Buffer.alloc(5_000_000, 'x'), Buffer.from('last')]);
    const run = storeRun(store, [judged(0, {}, { output, picture: noise(1_000_000) })]);
    const { html, omissions } = await reportFile(store, { runs: [run] });
    const { blobs, details } = dataOf(html).files;
    const [detail] = Object.values(details);
    expect(unpack(blobs[detail.output.blob])).toMatch(/^firstx{50000,60000}last$/);
    expect([detail.output.size, detail.picture]).toEqual([output.length, { size: 1_000_000 }]);
    expect(omissions).toEqual([expect.stringContaining('2 files')]);
  });
});

describe('what is private', () => {
  const parts = ['input', 'answer', 'output', 'stderr', 'picture'];
  const secretRun = (suite) =>
    storeRun(
      store,
      [
        judged(
          0,
          {
            ...failed('WA', 'secret message'),
            family: 'secret family',
            features: { secret: 1 },
            inputHash: 'secret hash',
          },
          Object.fromEntries(parts.map((part) => [part, Buffer.from(`secret ${part}`)])),
        ),
      ],
      {
        name: '/secret/a.c',
        gitCommit: 'secret',
        machine: { id: 'm', host: 'secret host', cpu: 'c', cores: 1, memoryMiB: 1 },
        sources: [{ path: '/secret/a.c', bytes: Buffer.from('secret source') }],
      },
      { suite, solver: { words: ['/secret/a.c'], cwd: '/secret', extraPaths: ['/secret/b'] } },
    );
  const runs = [
    secretRun({ kind: 'seeds', seeds: [[0, 0]], salt: 'secret salt', generatorVersion: 1 }),
    secretRun({ kind: 'folder', path: '/secret/secret' }),
  ];
  const subject = { runs, contest: standingsOf({ a: runs[0], b: runs[1], c: null }) };

  test('is nowhere in the bytes of a public report', async () => {
    const { html } = await reportFile(store, { ...subject, isPublic: true });
    expect(everythingIn(html)).toContain('"verdict":"WA","score":null,"cpuMs"');
    expect(everythingIn(html).match(/.{0,30}(secret|\/problems\/).{0,30}/g)).toBeNull();
  });

  test('is in a full report, but for the salt, the host and the sources', async () => {
    const text = everythingIn((await reportFile(store, subject)).html);
    for (const part of [...parts, 'message', 'refusal', 'reason']) expect(text).toContain(`secret ${part}`);
    expect(text.match(/secret (salt|host|source)/)).toBeNull();
  });

  test.for([
    [['/home/me/a.out', '--key', 'abc'], '/home/me/a.out --key abc', 'a.out'],
    [['python3', '/my work/b.py'], "python3 '/my work/b.py'", 'python3 b.py'],
    [['sh', '-c', 'echo 1; cat x.txt'], "sh -c 'echo 1; cat x.txt'", 'sh'],
    [['./a.out'], 'second try', 'second try'],
  ])('leaves the name of a command’s run: %#', ([words, name, shown]) => {
    expect(publicName({ name, settings: { solver: { words, isCommand: true } } })).toBe(shown);
  });
});
