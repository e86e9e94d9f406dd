import type { TokenReader } from './tokens.ts';

export interface RowShape {
  rows: number;
  columns: number;
  min: number;
  max: number;
  /** What one number is called, such as "cell". */
  item: string;
}

/**
 * Reads a table of integers. Line breaks must match its rows, so that a short row or swapped
 * dimensions are reported where they are and not read as another table.
 */
export function readRows(reader: TokenReader, shape: RowShape): number[][] {
  const { columns, min, max, item } = shape;
  const checksLines = reader.hasRows;
  const table: number[][] = [];
  let row: number[] = [];
  const label = (): string => `${item} ${row.length + 1} of row ${table.length + 1}`;
  while (table.length < shape.rows) {
    row.push(reader.integer(label, min, max));
    const full = row.length === columns;
    if (checksLines && full !== reader.atLineEnd) {
      reader.fail(
        `row ${table.length + 1} should have ${columns} numbers, found ${full ? 'more' : row.length}`,
      );
    }
    if (full) {
      table.push(row);
      row = [];
    }
  }
  return table;
}
