/** As `rows.flat()`, which is several times slower. */
export function flatten<T>(rows: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const row of rows) for (const value of row) all.push(value);
  return all;
}
