import { type Faces, TOP } from '../../checkers/die.ts';
import { FREE, type RogerInput } from '../../checkers/roger/input.ts';
import { type Families, times } from '../families.ts';
import type { Rng } from '../rng.ts';
import { PLAIN_DIE } from '../rolling/dice.ts';
import type { Mistake } from '../rolling/traps.ts';
import {
  assemble,
  farEnds,
  ignoringTargetFaces,
  type Pair,
  type RogerBuild,
  solvable,
  someBoard,
  someFaces,
  type Task,
} from './parts.ts';

const [LEFT, RIGHT] = [4, 5];
const KNOWN_FACES = [...times(7, (known) => [known, 6 - known]), [6, 6], [5, 5], [4, 4]];

/** Cases about the die: which ones exist, and what is known of it at each end. */
export const diceFamilies: Families<RogerInput> = {
  'any-die': [anyDie(2, 0, 0), anyDie(1, 0, 0), anyDie(2, 1, 2), anyDie(2, 2, 1)],
  'mirror-die': [mirrorDie(true), mirrorDie(false)],
  'first-and-last-die': [PLAIN_DIE, PLAIN_DIE.toReversed()].map((die) =>
    solvable(withFaces(2, (rng) => someFaces(rng, 6, 1, die))),
  ),
  'known-faces': KNOWN_FACES.map(([atStart, atTarget]) =>
    solvable(
      withFaces(2, (rng) => someFaces(rng, atStart, atTarget)),
      ...(atTarget > 0 ? [ignoringTargetFaces] : []),
    ),
  ),
  'one-face': times(6, oneFace),
};

function withFaces(task: Task, faces: (rng: Rng) => Pair<Faces>): RogerBuild {
  return (rng) => {
    const board = someBoard(rng, [4, 9]);
    return assemble(task, board, farEnds(rng, task, board), faces(rng));
  };
}

function startingOnly(allowed: (faces: Faces) => boolean): Mistake {
  return ({ mayStart }) => ({ mayStart: (faces) => mayStart(faces) && allowed(faces) });
}

/** No best die has opposite faces that add to 7, or starts with 1 on top. */
function anyDie(task: Task, atStart: number, atTarget: number): RogerBuild {
  return solvable(
    withFaces(task, (rng) => someFaces(rng, atStart, atTarget)),
    startingOnly((faces) => faces[0] + faces[1] === 7 || faces[2] + faces[3] === 7),
    startingOnly((faces) => faces[TOP] === 1),
  );
}

/** An ordinary die whose left and right are free, where only one of its two mirror images is best. */
function mirrorDie(lowOnLeft: boolean): RogerBuild {
  return solvable(
    withFaces(2, () => [[1, 6, 2, 5, FREE, FREE], times(6, () => FREE)]),
    startingOnly((faces) => faces[LEFT] < faces[RIGHT] !== lowOnLeft),
  );
}

/** One face is known at each end, and neither can be ignored or taken for its opposite. */
function oneFace(startFace: number): RogerBuild {
  const targetFace = (startFace + 3) % 6;
  const only = (known: number, value: number): Faces => times(6, (face) => (face === known ? value : FREE));
  return solvable(
    withFaces(startFace % 3 === 2 ? 1 : 2, (rng) => [
      only(startFace, rng.int(1, 6)),
      only(targetFace, rng.int(1, 6)),
    ]),
    () => ({ mayStart: () => true }),
    ignoringTargetFaces,
    ({ mayEnd }) => ({ mayEnd: (faces) => mayEnd(faces.with(targetFace, faces[targetFace ^ 1])) }),
  );
}
