import { Pool } from '../dispatch/pool.ts';
import { detectBackend } from '../exec/backend.ts';
import { availableCores } from '../exec/cores.ts';
import type { Invocation } from './command.ts';

/** Slots for a problem's own programs, which close when the command ends. */
export async function openPool(
  { defer }: Pick<Invocation, 'defer'>,
  jobs: number = availableCores(),
): Promise<Pool> {
  const pool = new Pool(await detectBackend(), jobs);
  defer(() => pool.close());
  return pool;
}
