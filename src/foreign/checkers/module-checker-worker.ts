// The process that holds a module checker: one JSON line in and one out for each case.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import type { Checker, CheckerCase } from '../module-types.ts';

/** The score travels as text, since JSON has no NaN or BigInt. */
export type Reply =
  | { verdict: 'AC' | 'WA'; score?: string; message: string; picture?: string }
  | { verdict: 'JE'; message: string };

const [bundle, address] = process.argv.slice(2);
// The runner caps stdout for the whole life of the process, and only trims stderr.
process.stdout.write = process.stderr.write.bind(process.stderr);

const exported = (await import(pathToFileURL(bundle).href)) as { default?: { default?: unknown } };
const checker = exported.default?.default ?? exported.default;
if (typeof checker !== 'function') {
  console.error('a module checker must have a function as its default export');
  process.exit(1);
}

const socket = connect(address);
for await (const line of createInterface({ input: socket })) {
  socket.write(`${JSON.stringify(await reply(checker as Checker, JSON.parse(line) as CheckerCase))}\n`);
}

async function reply(check: Checker, testCase: CheckerCase): Promise<Reply> {
  try {
    const result = await check(testCase);
    if (result?.verdict !== 'AC' && result?.verdict !== 'WA')
      return {
        verdict: 'JE',
        message: `returned ${inspect(result)}, and not { verdict: 'AC' } or { verdict: 'WA' }`,
      };
    const { verdict, score, message, picture } = result;
    const isNumeric = typeof score === 'number' || typeof score === 'bigint';
    return {
      verdict,
      score: score === undefined ? undefined : isNumeric ? String(score) : inspect(score),
      message: String(message ?? ''),
      picture: typeof picture === 'string' ? picture : undefined,
    };
  } catch (error) {
    const ownLines = inspect(error)
      .split('\n')
      .filter((text) => !text.includes(import.meta.url) && !text.includes('(node:'));
    return { verdict: 'JE', message: `threw ${ownLines.join('\n')}` };
  }
}
