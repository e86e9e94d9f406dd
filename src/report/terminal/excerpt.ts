import { decodeText } from '../../../checkers/text.ts';
import { plural, printable, truncate } from '../../util/text.ts';
import { style } from './style.ts';

const MAX_LINES = 50;
const MAX_LINE_LENGTH = 240;

/** A titled block with the start of a file. */
export function titledExcerpt(title: string, content: Uint8Array): string {
  const lines = decodeText(content).trimEnd().split('\n');
  const shown = lines.slice(0, MAX_LINES).map((line) => truncate(line, MAX_LINE_LENGTH));
  const more =
    lines.length > MAX_LINES ? `\n${style.dim(`... ${plural(lines.length - MAX_LINES, 'more line')}`)}` : '';
  return `${style.bold(title)}\n${printable(shown.join('\n')) || style.dim('(empty)')}${more}`;
}
