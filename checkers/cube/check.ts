import { BOTTOM, type Cell, rollBetween, rollFaces, sameCell } from '../die.ts';
import type { CheckOutcome } from '../outcome.ts';
import { checkRoute, IllegalStep, type Position, type PositionVisitor } from '../route.ts';
import { type Content, excerpt } from '../text.ts';
import { FormatError, type TokenReader } from '../tokens.ts';
import { type CubeInput, parseSquare, squareName, startFaces } from './input.ts';

export function checkCube(input: CubeInput, output: Content, answer: Content): CheckOutcome {
  return checkRoute({ replay: (reader) => replayCube(input, reader), leastCost: 0 }, output, answer);
}

/** Replays an output roll by roll and returns its cost. Throws FormatError at the first fault. */
export function replayCube(input: CubeInput, reader: TokenReader, visit?: PositionVisitor): number {
  const claimed = reader.integer('the least cost', 0);
  const first = readSquare(reader, 1, false);
  if (!sameCell(first, input.start)) {
    throw new IllegalStep(
      1,
      first,
      `the route starts at ${squareName(first)}, not at ${squareName(input.start)}`,
    );
  }
  const initial = startFaces(input);
  let last: Position = { ...first, faces: initial, cost: initial[BOTTOM] };
  visit?.(last);

  let count = 1;
  while (!reader.atEnd) {
    const square = readSquare(reader, ++count, sameCell(last, input.end));
    const roll = rollBetween(last, square);
    if (!roll) {
      throw new IllegalStep(count, square, `${squareName(square)} is not one roll from ${squareName(last)}`);
    }
    const faces = rollFaces(last.faces, roll);
    last = { column: square.column, row: square.row, faces, cost: last.cost + faces[BOTTOM] };
    visit?.(last);
  }

  if (!sameCell(last, input.end)) {
    const cause = `the route ends early at ${squareName(last)}; the end square is ${squareName(input.end)}`;
    throw new IllegalStep(count, last, cause);
  }
  if (last.cost !== claimed) {
    throw new FormatError(`the output claims a cost of ${claimed}, but its route costs ${last.cost}`);
  }
  return claimed;
}

function readSquare(reader: TokenReader, count: number, mayEnd: boolean): Cell {
  const token = reader.token(() => `the square of position ${count}`);
  const square = parseSquare(token);
  if (square) return square;
  if (mayEnd) reader.fail(`extra token ${excerpt(token)} after the end square`);
  return reader.fail(
    `position ${count} must be a square from a1 to h8 in lower case, found ${excerpt(token)}`,
  );
}
