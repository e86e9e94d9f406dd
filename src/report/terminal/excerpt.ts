import { printable, truncate } from '../../util/text.ts';
import { formatSize } from '../../util/units.ts';
import { style } from './style.ts';

const MAX_BYTES = 16_384;
const MAX_LINE_LENGTH = 200;

/** A titled block with the start of a file. `whereRest` tells how to get all of one that is cut. */
export function titledExcerpt(title: string, bytes: Uint8Array, maxLines: number, whereRest: string): string {
  const text = new TextDecoder().decode(bytes.subarray(0, MAX_BYTES));
  const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
  const shown = lines.slice(0, maxLines).map((line) => `  ${printable(truncate(line, MAX_LINE_LENGTH))}`);
  const isCut = lines.length > maxLines || bytes.length > MAX_BYTES;
  const rest = isCut ? [style.dim(`  ... (${whereRest})`)] : [];
  return [`${style.bold(title)} ${style.dim(`(${formatSize(bytes.length)})`)}`, ...shown, ...rest].join('\n');
}
