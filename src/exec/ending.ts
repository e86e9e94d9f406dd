import { constants } from 'node:os';
import type { Facts } from './runner.ts';

const SIGNAL_HINTS: Record<string, string> = {
  SIGSEGV: 'invalid memory access',
  SIGABRT: 'abort, a failed assertion or an uncaught exception',
  SIGFPE: 'arithmetic error, such as division by zero',
  SIGILL: 'illegal instruction',
  SIGBUS: 'bus error',
};
const SHELL_SIGNAL_BASE = 128;
const LAST_SIGNAL = 64;

/** How a program ended, such as "killed by SIGSEGV (invalid memory access)". */
export function describeEnding({ status, signal }: Pick<Facts, 'status' | 'signal'>): string {
  if (status === null) return `killed by ${describeSignal(signal ?? 0)}`;
  const viaShell = status > SHELL_SIGNAL_BASE && status <= SHELL_SIGNAL_BASE + LAST_SIGNAL;
  const hint = viaShell ? `, which is how a shell reports ${describeSignal(status - SHELL_SIGNAL_BASE)}` : '';
  return `exit status ${status}${hint}`;
}

function describeSignal(signal: number): string {
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  if (!name) return `real-time signal ${signal}`;
  return name in SIGNAL_HINTS ? `${name} (${SIGNAL_HINTS[name]})` : name;
}
