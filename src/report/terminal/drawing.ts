import type { Content } from '../../../checkers/text.ts';
import { readBoard } from '../pictures/board.ts';
import { readDiceTable } from '../pictures/dice-table.ts';
import { pictureKind } from '../pictures/kind.ts';
import { drawDiceTable } from './draw-dice.ts';
import { drawRoute } from './draw-route.ts';

const USUAL_WIDTH = 100;

/** A valid input and any output as printable text; undefined for a problem that has no drawing. */
export function drawCase(
  locator: string,
  input: Content,
  output: Content,
  width: number = process.stdout.columns || USUAL_WIDTH,
): string | undefined {
  const kind = pictureKind(locator);
  if (kind === null) return undefined;
  return kind === 'sextuple'
    ? drawDiceTable(readDiceTable(input, output))
    : drawRoute(readBoard(kind, input), output, width);
}
