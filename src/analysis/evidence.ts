/** The chance of calling any two equal solvers different, over all the tests of one comparison. */
export const ERROR_RATE = 0.05;

/** What a test makes of paired differences, corrected for the number of tests. */
export interface Evidence {
  p: number;
  /** The sign of the mean difference where p is at most ERROR_RATE; otherwise 0. */
  sign: -1 | 0 | 1;
  /** Excludes zero exactly when `sign` is not 0. Infinite where there are too few cases. */
  interval(): [low: number, high: number];
}

/** From the uncorrected one-sided p-values for "the mean is above zero" and "below zero". */
export function twoSided(above: number, below: number, tests: number): Pick<Evidence, 'p' | 'sign'> {
  const p = Math.min(1, 2 * tests * Math.min(above, below));
  return { p, sign: p > ERROR_RATE ? 0 : above < below ? 1 : -1 };
}
