import { Cancelled } from '../exec/runner.ts';
import { Screen } from '../report/terminal/screen.ts';
import { describeError, errorCode, JudgeError, UsageError } from '../util/errors.ts';
import { onWarning } from '../util/notices.ts';
import { EXIT, type ExitCode } from './command.ts';
import { parseArguments } from './parse.ts';

const interrupt = new AbortController();
const cleanUps: (() => unknown)[] = [];
let listening = false;
let firstSignalAt: number | undefined;
let outputFailed = false;

const screen = new Screen((error) => {
  if (error && !outputFailed) screen.error(`cannot write the output: ${describeError(error)}`);
  if (error) [outputFailed, process.exitCode] = [true, EXIT.judge];
  interrupt.abort();
});

onWarning((message) => screen.warn(message));
// A write past `ulimit -f` should fail with a message. execa's exit hook makes it fatal unless another listens.
process.on('SIGXFSZ', () => {});
// Node.js would exit with 1, which says that a solver was rejected.
process.on('uncaughtException', (error) => process.exit(explain(error)));
void main().then((code) => (process.exitCode = outputFailed ? EXIT.judge : code));

async function main(): Promise<ExitCode> {
  let code = await runCommand().catch(explain);
  const failed = code === EXIT.judge;
  for (const cleanUp of cleanUps.reverse()) {
    try {
      await cleanUp();
    } catch (error) {
      if (!failed) code = explain(error);
    }
  }
  screen.setStatus('');
  return code;
}

async function runCommand(): Promise<ExitCode> {
  const parsed = await parseArguments(process.argv.slice(2));
  if ('text' in parsed) {
    screen.print(parsed.text);
    return EXIT.done;
  }
  return parsed.command.run({ ...parsed, screen, interruption, defer: (cleanUp) => cleanUps.push(cleanUp) });
}

function interruption(): AbortSignal {
  for (const name of listening ? [] : (['SIGINT', 'SIGTERM', 'SIGHUP'] as const)) {
    process.on(name, onSignal);
  }
  listening = true;
  return interrupt.signal;
}

/** A second Ctrl-C leaves at once. Wrappers such as npm pass the first one on again, so a prompt twin is ignored. */
function onSignal(name: string): void {
  firstSignalAt ??= performance.now();
  if (performance.now() - firstSignalAt > 500) process.exit(EXIT.interrupted);
  interrupt.abort(name);
}

function explain(error: unknown): ExitCode {
  if (error instanceof Cancelled) return EXIT.interrupted;
  if (error instanceof UsageError || error instanceof JudgeError) screen.error(error.message);
  else if (errorCode(error)?.match(/^E[A-Z]+$/)) screen.error((error as Error).message);
  else
    screen.error(
      `Croupier itself failed; please report this.\n${error instanceof Error ? error.stack : error}`,
    );
  return error instanceof UsageError ? EXIT.usage : EXIT.judge;
}
