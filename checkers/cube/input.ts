import { type Cell, type Faces, sameCell } from '../die.ts';
import { type Content, excerpt } from '../text.ts';
import { TokenReader } from '../tokens.ts';

export const SIDE = 8;
export const MAX_FACE = 1000;

/** The order in which the input lists the faces. */
export const INPUT_FACES: readonly string[] = ['near', 'far', 'top', 'right', 'bottom', 'left'];

/** A square's column is its file (a is 1) and its row is its rank. */
export interface CubeInput {
  start: Cell;
  end: Cell;
  /** In the order of INPUT_FACES. */
  numbers: readonly number[];
}

/** Validates an input. Throws FormatError with the line and the cause. */
export function parseCube(content: Content): CubeInput {
  const reader = new TokenReader(content, 'input');
  const [start, end] = ['the start square', 'the end square'].map((label) => {
    const token = reader.token(label);
    return (
      parseSquare(token.toLowerCase()) ?? reader.fail(`${label} must be a1 to h8, found ${excerpt(token)}`)
    );
  });
  if (sameCell(start, end))
    reader.fail(`the start and end squares must differ, but both are ${squareName(end)}`);
  const numbers = INPUT_FACES.map((face) => reader.integer(`the ${face} face`, 0, MAX_FACE));
  reader.expectEnd('the six faces');
  return { start, end, numbers };
}

export function formatCube({ start, end, numbers }: CubeInput): string {
  return `${squareName(start)} ${squareName(end)} ${numbers.join(' ')}\n`;
}

/** The cube as a die, whose front looks toward the next rank: the far side. */
export function startFaces({ numbers: [near, far, top, right, bottom, left] }: CubeInput): Faces {
  return [top, bottom, far, near, left, right];
}

export function parseSquare(token: string): Cell | undefined {
  return /^[a-h][1-8]$/.test(token) ? { column: token.charCodeAt(0) - 96, row: Number(token[1]) } : undefined;
}

export function squareName({ column, row }: Cell): string {
  return `${String.fromCharCode(96 + column)}${row}`;
}
