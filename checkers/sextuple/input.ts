import { readRows } from '../rows.ts';
import type { Content } from '../text.ts';
import { TokenReader } from '../tokens.ts';

export const SIDE = 6;
export const CELLS = SIDE * SIDE;
export const DICE_PER_CELL = 6;
export const FACES = 6;

/** 36 hands of six dice, in input order. */
export type SextupleInput = number[][];

/** Validates an input. Throws FormatError with the line and the cause. */
export function parseSextuple(content: Content): SextupleInput {
  const reader = new TokenReader(content, 'input');
  const hands = readRows(reader, { rows: CELLS, columns: DICE_PER_CELL, min: 1, max: FACES, item: 'die' });
  reader.expectEnd(`the ${CELLS} lines of dice`);
  return hands;
}

export function formatSextuple(hands: SextupleInput): string {
  let text = '';
  for (const [a, b, c, d, e, f] of hands) text += `${a} ${b} ${c} ${d} ${e} ${f}\n`;
  return text;
}
