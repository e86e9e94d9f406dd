import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { bundledSolver, croupier, croupierJson, folderWith, writeFiles } from '../testing/cli.ts';
import { compileFixture, IN_ORDER, judgeAll, judgeOne } from '../testing/judging.ts';
import { lacksSandbox } from '../testing/requirements.ts';
import { packagePath } from '../util/paths.ts';

const NOBODY = 65_534;
const IN_ORDER_C = bundledSolver('sextuple', 'accepted/in-order.c');
const shell = (script, options) => judgeOne('sandbox', ['sh', '-c', script], options);
const lines = (text) => text.trim().split('\n');

describe.skipIf(await lacksSandbox())('the sandbox', () => {
  let probe;
  beforeAll(() => void (probe = compileFixture('probe')));

  test("has no way to the machine's network", async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const connect = (mode) => judgeOne(mode, [probe, 'connect', String(server.address().port)]);
    expect([(await connect('native')).stdout, (await connect('sandbox')).stdout]).toEqual([
      'connect allowed\n',
      'connect refused\n',
    ]);
    server.close();
  });

  test('shows the solver and what --with names, and none of their neighbours', async () => {
    const cwd = folderWith({
      'look.sh': '#!/bin/sh\ncd "$1"; find . -type f | sort; cat data/given',
      'rival.c': '',
      'data/given': 'hello',
    });
    const { stdout } = await judgeOne('sandbox', ['./look.sh', cwd], { cwd, extraPaths: ['data'] });
    expect(lines(stdout)).toEqual(['./data/given', './look.sh', 'hello']);
  });

  test('hides the home folder, the bundled answers, the cache and the accounts', async () => {
    const paths = [
      homedir(),
      packagePath('cases', 'roger'),
      join(process.env.CROUPIER_CACHE, 'supervisor'),
      '/etc/passwd',
    ];
    const { stdout } = await shell(paths.map((path) => `test -e '${path}' && echo '${path}'`).join(';'));
    expect(stdout).toBe('');
  });

  test('hides the suite and the store inside a --with folder, while relative paths work', async () => {
    const input = '1 1 1 1 1 1\n'.repeat(36);
    const cwd = folderWith({ 'suite/a.in': input, 'suite/a.ans': 'secret', 'answer.txt': IN_ORDER });
    const script = 'find -L . -type f >&2; cat answer.txt';
    const { exitCode } = await croupier(cwd, [
      'run',
      'sextuple',
      '--cases=suite',
      '--sandbox',
      '--with=.',
      '--out=../kept-hidden',
      '--',
      'sh',
      '-c',
      script,
    ]);
    expect([exitCode, readFileSync(join(cwd, '../kept-hidden/a.err'), 'utf8')]).toEqual([
      0,
      './answer.txt\n',
    ]);
  });

  test('finds the files that a command names, and passes its words on', async () => {
    const root = folderWith({ 'work/in/say.sh': 'echo "$0"; cat "$1"', 'above.txt': 'from above' });
    const { stdout } = await judgeOne('sandbox', ['sh', 'in/say.sh', '../above.txt'], {
      cwd: join(root, 'work'),
    });
    expect(stdout).toBe('in/say.sh\nfrom above');
  });

  test('runs files that only their owner may read', async () => {
    const cwd = folderWith({ 'private/own.sh': '#!/bin/sh\ncat private/answer', 'private/answer': IN_ORDER });
    for (const path of ['private/own.sh', 'private/answer', 'private', '.'])
      chmodSync(join(cwd, path), 0o700);
    expect(
      (await judgeOne('sandbox', 'private/own.sh', { cwd, extraPaths: ['private/answer'] })).verdict,
    ).toBe('AC');
  });

  test('scrubs the environment and is never root', async () => {
    vi.stubEnv('CROUPIER_TEST_SECRET', 'x');
    const { stdout } = await judgeOne('sandbox', ['env']).finally(() => vi.unstubAllEnvs());
    expect(
      lines(stdout)
        .map((line) => line.split('=')[0])
        .sort(),
    ).toEqual(['HOME', 'LANG', 'PATH', 'PWD', 'TMPDIR']);
    expect((await shell('id -ru; grep CapEff /proc/self/status')).stdout).toMatch(
      /^[1-9]\d*\nCapEff:\t0+\n$/,
    );
  });

  test('can write only to scratch folders, which are empty for every case', async () => {
    const cwd = folderWith({ 'data/file': 'kept' });
    const places = `. /tmp /dev/shm / /dev /usr /etc ${cwd} ${cwd}/data`;
    const script = `for place in ${places}; do test -e $place/mark && echo stale; touch $place/mark 2>/dev/null && echo $place; done`;
    const results = await judgeAll('sandbox', ['sh', '-c', script], {
      cases: 4,
      extraPaths: [join(cwd, 'data')],
    });
    expect(results.map(({ stdout }) => stdout)).toEqual(Array(4).fill('.\n/tmp\n/dev/shm\n'));
    expect((await shell('ls -A')).stdout).toBe('');
  });

  test('lasts from case to case while nothing is written', async () => {
    const results = await judgeAll('sandbox', ['sh', '-c', 'echo $$'], { cases: 3 });
    expect(results.map(({ stdout }) => Number(stdout))).toEqual([2, 3, 4]);
  });

  test('caps the scratch folder in size and in files', async () => {
    const filled = await judgeOne('sandbox', [probe, 'fill']);
    expect(filled.verdict === 'OLE' || Number(filled.stdout) === 64, filled.stdout).toBe(true);
    expect((await judgeOne('sandbox', [probe, 'files'])).verdict).toBe('OLE');
  });

  test('caps the number of processes', async () => {
    const { stdout, verdict } = await judgeOne('sandbox', [probe, 'fork']);
    expect(verdict === 'RE' || (Number(stdout) > 400 && Number(stdout) < 512), stdout).toBe(true);
  });

  test('keeps the supervisor out of reach', async () => {
    const results = await judgeAll('sandbox', [probe, 'supervisor'], { cases: 2 });
    const refusals = ['report channel', 'memory', 'trace', 'limits', 'priority', 'affinity'].map(
      (what) => `${what} refused`,
    );
    expect(results.map(({ verdict, stdout }) => [verdict, lines(stdout)])).toEqual([
      ['WA', refusals],
      ['WA', refusals],
    ]);
  });

  test('refuses memory that would outlast a case or go uncounted', async () => {
    const { stdout } = await judgeOne('sandbox', [probe, 'state']);
    expect(lines(stdout)).toEqual([
      'shared segment refused',
      'memory file refused',
      'user namespace refused',
    ]);
  });

  test.for(['../other/secret.h', 'ABSOLUTE', 'linked.h', 'secret.ans'])(
    'a build cannot include %s',
    async (name) => {
      const secret = 'int main(void) { return 0; }';
      const root = folderWith({ 'other/secret.h': secret, 'own/secret.ans': secret });
      const cwd = join(root, 'own');
      symlinkSync(join(root, 'other/secret.h'), join(cwd, 'linked.h'));
      writeFiles(cwd, { 'peek.c': `#include "${name.replace('ABSOLUTE', join(root, 'other/secret.h'))}"\n` });
      expect((await judgeOne('native', 'peek.c', { cwd })).verdict).toBe('WA');
      expect(await judgeOne('sandbox', 'peek.c', { cwd })).toMatchObject({
        verdict: 'CE',
        message: expect.stringContaining('No such file'),
      });
    },
  );

  test.for([
    ['is missing', {}, 'apt-get install bubblewrap'],
    [
      'may not start',
      { bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1' },
      'No permissions',
    ],
  ])('exits 3 with the remedy when bubblewrap %s', async ([, tools, cause]) => {
    const cwd = folderWith({ ...tools, 'mark.sh': '#!/bin/sh\n: > ran' });
    const { exitCode, stderr, stdout } = await croupier(
      cwd,
      ['run', 'cube', 'mark.sh', '--sandbox', '--json'],
      { env: { PATH: cwd } },
    );
    expect([exitCode, stdout, existsSync(join(cwd, 'ran'))]).toEqual([3, '', false]);
    expect(stderr).toContain(cause);
    expect(stderr).toContain('--no-sandbox');
  });

  test('is never replaced by the portable back end', async () => {
    const { exitCode, stderr } = await croupier(folderWith(), ['run', 'sextuple', IN_ORDER_C, '--sandbox'], {
      env: { CROUPIER_BACKEND: 'portable' },
    });
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining('the sandbox needs the native back end')]);
  });

  test('works with an interpreter under a home folder, behind a shim', async () => {
    const home = folderWith({
      'private.txt': '',
      'work/a.py': `import os\nassert not os.path.exists(os.path.dirname(os.path.realpath(__file__)) + '/../private.txt')\nprint('''${IN_ORDER}''')`,
    });
    await execa('python3', ['-m', 'venv', '--without-pip', join(home, '.versions/3')]);
    writeFiles(home, { '.shims/python3': `#!/bin/sh\nexec "$HOME/.versions/3/bin/python3" "$@"` });
    const env = { HOME: home, PATH: `${join(home, '.shims')}:${process.env.PATH}` };
    for (const solver of [['a.py'], ['--', 'python3', 'a.py']]) {
      const { json } = await croupierJson(
        join(home, 'work'),
        ['run', 'sextuple', '--seeds=0', '--sandbox', ...solver],
        { env },
      );
      expect(json.cases[0]).toMatchObject({ verdict: 'AC' });
    }
  });

  test("never runs what a script's first line names outside the sandbox", async () => {
    const cwd = folderWith();
    writeFiles(cwd, {
      'own/bin/python3': `#!/bin/sh\n: > ${cwd}/escaped`,
      entry: `#!${cwd}/own/bin/python3\n`,
    });
    await expect(judgeOne('sandbox', 'entry', { cwd })).rejects.toThrow('cannot start');
    await judgeOne('sandbox', 'own/bin/python3', { cwd });
    expect(existsSync(join(cwd, 'escaped'))).toBe(false);
  });

  // Run by anyone else, every other test here is the ordinary user's.
  test.runIf(process.getuid?.() === 0)('works for an ordinary user too', async () => {
    const copy = folderWith({ 'package.json': '{"type":"module"}' });
    for (const part of ['dist', 'src/exec/supervisor', 'cases/sextuple/best-known.json'])
      cpSync(packagePath(part), join(copy, part), { recursive: true });
    for (const name of ['libsql', '@libsql', '@neon-rs', 'detect-libc'])
      cpSync(packagePath('node_modules', name), join(copy, 'node_modules', name), { recursive: true });
    for (const [from, to] of [
      [IN_ORDER_C, 'a.c'],
      [process.execPath, 'node'],
    ])
      cpSync(from, join(copy, to));
    const home = join(copy, 'home');
    mkdirSync(home);
    chmodSync(home, 0o777);
    const asNobody = (...words) =>
      execa(
        join(copy, 'node'),
        [
          join(copy, 'dist/croupier.cjs'),
          'run',
          'sextuple',
          '--sandbox',
          '--seeds=0-1',
          '--out=out',
          ...words,
        ],
        {
          cwd: home,
          uid: NOBODY,
          gid: NOBODY,
          extendEnv: false,
          env: { HOME: home, PATH: '/usr/local/bin:/usr/bin:/bin' },
          reject: false,
        },
      );
    const printed = () => readFileSync(join(home, 'out/0001.out'), 'utf8');
    expect(await asNobody('../a.c')).toMatchObject({ exitCode: 0, stderr: '' });
    await asNobody('--', probe, 'supervisor');
    expect(lines(printed()).map((line) => line.split(' ').at(-1))).toEqual(Array(6).fill('refused'));
    await asNobody('--', probe, 'fork');
    expect(Number(printed())).toBeLessThan(512);
    await asNobody('--', 'sh', '-c', 'ls -A; stat -c %a .; touch mark /mark; chmod 500 .');
    expect(printed()).toBe('700\n');
  });
});
