import { FormatError } from './tokens.ts';

/** What a checker found. A `fault` is the judge's own and is never charged to the solver. */
export type CheckOutcome =
  | { status: 'accepted'; score: number; message: string }
  | { status: 'rejected'; message: string }
  | { status: 'fault'; message: string };

export function accepted(score: number, message: string = ''): CheckOutcome {
  return { status: 'accepted', score, message };
}

export function rejected(message: string): CheckOutcome {
  return { status: 'rejected', message };
}

export function fault(message: string): CheckOutcome {
  return { status: 'fault', message };
}

/** Returns a broken rule as a value. Any other error is a fault of the checker and goes on up. */
export function attempt<T>(read: () => T): T | FormatError {
  try {
    return read();
  } catch (error) {
    if (error instanceof FormatError) return error;
    throw error;
  }
}
