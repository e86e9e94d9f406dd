/** A die's numbers in the order top, bottom, front, back, left, right. */
export type Faces = readonly number[];

export const FACE_NAMES: readonly string[] = ['top', 'bottom', 'front', 'back', 'left', 'right'];
export const TOP = 0;
export const BOTTOM = 1;

export interface Roll {
  name: 'forward' | 'backward' | 'right' | 'left';
  columnStep: number;
  rowStep: number;
  /** For each face after the roll, the face it came from. */
  from: readonly number[];
}

/** The front face looks toward the next row, the right face toward the next column. */
export const ROLLS: readonly Roll[] = [
  { name: 'forward', columnStep: 0, rowStep: 1, from: [3, 2, 0, 1, 4, 5] },
  { name: 'right', columnStep: 1, rowStep: 0, from: [4, 5, 2, 3, 1, 0] },
  { name: 'backward', columnStep: 0, rowStep: -1, from: [2, 3, 1, 0, 4, 5] },
  { name: 'left', columnStep: -1, rowStep: 0, from: [5, 4, 2, 3, 0, 1] },
];

/** A place on a board, counted from 1. */
export interface Cell {
  column: number;
  row: number;
}

export function rollFaces(faces: Faces, roll: Roll): Faces {
  return roll.from.map((face) => faces[face]);
}

/** The roll that leads from one cell to the other, if they share an edge. */
export function rollBetween(from: Cell, to: Cell): Roll | undefined {
  return ROLLS.find(
    (roll) => from.column + roll.columnStep === to.column && from.row + roll.rowStep === to.row,
  );
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.column === b.column && a.row === b.row;
}

/** The fewest rolls between two cells of an open board. */
export function distance(a: Cell, b: Cell): number {
  return Math.abs(a.column - b.column) + Math.abs(a.row - b.row);
}
