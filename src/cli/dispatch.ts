import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { LocalDispatcher } from '../dispatch/local.ts';
import type { Invocation } from './command.ts';
import { jobsOption } from './options.ts';

/** The flags that say where cases run. */
export const dispatchOptions = { ...jobsOption };

/** A dispatcher that closes when the command ends. */
export async function openDispatcher(
  flags: { jobs?: number },
  { defer }: Pick<Invocation, 'defer'>,
): Promise<Dispatcher> {
  const dispatcher = await LocalDispatcher.open(flags.jobs);
  defer(() => dispatcher.close());
  return dispatcher;
}
