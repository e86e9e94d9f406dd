import { expect, test } from 'vitest';
import { totalFormat } from './standings-text.ts';

test.for([
  [
    [100, 50],
    ['100', '50'],
  ],
  [
    [100, 100 / 3, 100 / 3],
    ['100.00', '33.33', '33.33'],
  ],
  [
    [100, 99.9999999],
    ['100.0000000', '99.9999999'],
  ],
])('different totals never look the same: %j', ([totals, shown]) => {
  const rows = totals.map((points) => ({ points, complete: true }));
  expect(rows.map(totalFormat(rows))).toEqual(shown);
});
