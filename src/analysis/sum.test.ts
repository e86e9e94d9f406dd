import fc from 'fast-check';
import { expect, test } from 'vitest';
import { result } from './fixtures/results.ts';
import { ExactSum, exactSum } from './sum.ts';
import { Tally } from './totals.ts';

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test.each([
  [[], 0],
  [Array(10).fill(0.1), 1],
  [[1e100, 1, -1e100], 1],
  [[1e308, 1e308, -1e308], 1e308],
  [[2 ** 53, 1, 2 ** -200], 2 ** 53 + 2],
  [[2 ** 53, 1], 2 ** 53],
  [[5e-324, 5e-324], 1e-323],
])('the sum of %j is %d', (values, sum) => expect(exactSum(values)).toBe(sum));

test('rounds two values as the hardware does', () => {
  fc.assert(
    fc.property(finite, finite, (a, b) => exactSum([a, b]) === a + b),
    { seed: 1, numRuns: 3000 },
  );
});

test('depends on neither order nor saving midway', () => {
  const property = fc.property(fc.array(finite), finite, (values, last) => {
    const first = new ExactSum();
    for (const value of values) first.add(value);
    const restored = new ExactSum(first.save());
    restored.add(last);
    return restored.value === exactSum([last, ...values.toReversed()]);
  });
  fc.assert(property, { seed: 2 });
});

test('refuses what is not finite', () => expect(() => exactSum([NaN])).toThrow(RangeError));

test('a tally counts verdicts and averages the sums of repeats', () => {
  const tally = new Tally(2);
  for (const score of [3, -1, 5]) tally.add(result(0, { score }));
  tally.add(result(1, { verdict: 'WA', score: null }));
  expect(tally.totals).toEqual({ finished: 4, accepted: 3, score: 3.5, verdicts: { AC: 3, WA: 1 } });
});
