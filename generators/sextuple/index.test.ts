import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { range } from '../../checkers/sextuple/fixtures/samples.ts';
import { formatSextuple, parseSextuple } from '../../checkers/sextuple/input.ts';
import { expectUniform } from '../fixtures/uniformity.ts';
import { generateHands } from './fixtures/generate.ts';

const cases = range(3000).map((seed) => generateHands(seed));
/** Each case's 216 dice, counted from 0. */
const tables = cases.map((hands) => hands.flat().map((die) => die - 1));

test('cases are valid inputs', () => {
  for (const hands of cases.slice(0, 100)) expect(parseSextuple(formatSextuple(hands))).toEqual(hands);
});

test('3,000 seeds give 3,000 different cases', () => {
  expect(new Set(cases.map(formatSextuple)).size).toBe(3000);
});

test('dice are uniform, overall and at each of the 216 positions', () => {
  expectUniform(tables.flat(), 6);
  for (const at of range(216))
    expectUniform(
      tables.map((dice) => dice[at]),
      6,
      `die ${at}`,
    );
});

test.each([1, 6])('dice %d apart are independent, at each position', (gap) => {
  for (const at of range(216 - gap)) {
    expectUniform(
      tables.map((dice) => dice[at] * 6 + dice[at + gap]),
      36,
      `die ${at}`,
    );
  }
});

test('dice of neighbouring seeds are independent', () => {
  expectUniform(
    range(1500).flatMap((pair) => tables[2 * pair].map((die, at) => die * 6 + tables[2 * pair + 1][at])),
    36,
  );
});

// A failure here needs a new generator version, not a new hash.
test.each([
  ['', 'cf5a260f5fec317ccc5727976b53e4366a6fbcda2d0a7f9ddde09409f3dd0049'],
  ['winter', '316f81bae7901464248ce41ce7fbb21400aab1bc83d98bbaa4390c3b1f3d4845'],
])('version 1 with salt %j never changes', (salt, digest) => {
  const suite = range(100).map((seed) => formatSextuple(generateHands(seed, salt)));
  expect(hash('sha256', suite.join(''))).toBe(digest);
});
