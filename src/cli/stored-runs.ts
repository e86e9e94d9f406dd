import type { Run } from '../model/run.ts';
import { Store } from '../store/store.ts';
import { UsageError } from '../util/errors.ts';
import { writeUserFile } from '../util/files.ts';
import { displayPath } from '../util/paths.ts';
import type { Invocation } from './command.ts';
import { absolutePath, storeFolder, value } from './options.ts';

type StoreUser = Pick<Invocation, 'defer'> & { flags: { store?: string } };

export const csvOption = { csv: value('csv', 'write the table to this CSV file instead', absolutePath) };

/** The store, which closes when the command ends. Reading never creates one. */
export function existingStore({ flags, defer }: StoreUser): Store | undefined {
  const store = Store.openExisting(storeFolder(flags));
  defer(() => store?.close());
  return store;
}

export function requiredStore(invocation: StoreUser): Store {
  const store = existingStore(invocation);
  if (store) return store;
  throw new UsageError(
    `there are no runs in ${storeFolder(invocation.flags)}; name another store with --store`,
  );
}

export function storedRun(invocation: StoreUser, ref: string): { store: Store; run: Run } {
  const store = requiredStore(invocation);
  return { store, run: store.findRun(ref) };
}

export function writeCsv(
  { screen }: Pick<Invocation, 'screen'>,
  path: string,
  lines: Iterable<string>,
): void {
  writeUserFile(path, lines);
  screen.note(`Wrote ${displayPath(path)}`);
}
