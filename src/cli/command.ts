import type { InferredOptionTypes, Options } from 'yargs';
import type { Screen } from '../report/terminal/screen.ts';

export const EXIT = { done: 0, rejected: 1, usage: 2, judge: 3, interrupted: 130 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export type OptionTable = Record<string, Options>;

export interface Invocation<Table extends OptionTable = OptionTable> {
  /** As typed. Their number fits the command's usage. */
  positionals: string[];
  /** The words after `--`, untouched. */
  rest: string[] | undefined;
  flags: InferredOptionTypes<Table>;
  screen: Screen;
  /** Takes over Ctrl-C and SIGTERM, which then abort this signal. So does the reader of stdout going away. */
  interruption(): AbortSignal;
  /** Runs when the command has ended, however it ends; the last one registered goes first. */
  defer(cleanUp: () => unknown): void;
}

export interface Command<Table extends OptionTable = OptionTable> {
  options: Table;
  /** Whether it takes `-- <command...>`. */
  takesCommand?: boolean;
  examples?: [line: string, purpose: string][];
  run(invocation: Invocation<Table>): Promise<ExitCode>;
}

/** Only ties the flags' types to the option table. */
export function defineCommand<const Table extends OptionTable>(command: Command<Table>): Command<Table> {
  return command;
}
