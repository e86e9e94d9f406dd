import { ERROR_RATE, twoSided, type Evidence } from './evidence.ts';
import { largest, smallest } from './extremes.ts';
import { mean } from './sum.ts';

/** In units of one over a typical difference: small stakes find faint effects, large ones steady wins. */
const STAKES = Array.from({ length: 18 }, (_, i) => 2 ** (i - 11));

/** Wealth at most doubles on a case, so nothing could be decided on fewer differences than this. */
const DIFFERENCES_FOR_SCALE = 5;
const BISECTIONS = 20;

/**
 * A test that may be looked at after every case. A gambler bets that the next difference d is positive,
 * multiplying their wealth by 1 + tanh(stake * d). Between equal solvers the bet is fair, so by Ville's
 * inequality wealth ever reaches 1/p with chance at most p. A win at most doubles it, while a loss costs
 * in proportion to its size: wealth above 1 implies a positive mean, however many small wins there were.
 */
export class BettingTest {
  private readonly differences: number[] = [];
  private readonly firstSizes: number[] = [];
  private stakes: number[] = [];
  private readonly logWealthAbove = STAKES.map(() => 0);
  private readonly logWealthBelow = STAKES.map(() => 0);
  private settled = 0;

  add(difference: number): void {
    this.differences.push(difference);
    if (this.stakes.length === 0 && difference !== 0) this.learnScale(Math.abs(difference));
  }

  evidence(tests: number): Evidence {
    if (this.stakes.length > 0) this.settleBets();
    const verdict = twoSided(1 / wealth(this.logWealthAbove), 1 / wealth(this.logWealthBelow), tests);
    return {
      ...verdict,
      interval: () => [this.bound(1, tests, verdict.sign), 0 - this.bound(-1, tests, verdict.sign)],
    };
  }

  /** Sizes say nothing of signs between equal solvers, so stakes chosen from them keep the bet fair. */
  private learnScale(size: number): void {
    if (this.firstSizes.push(size) < DIFFERENCES_FOR_SCALE) return;
    const median = this.firstSizes.toSorted((a, b) => a - b)[DIFFERENCES_FOR_SCALE >> 1];
    this.stakes = STAKES.map((stake) => stake / median);
  }

  private settleBets(): void {
    for (; this.settled < this.differences.length; this.settled++) {
      const difference = this.differences[this.settled];
      if (difference === 0) continue;
      this.stakes.forEach((stake, i) => {
        const gain = logGain(stake * difference);
        this.logWealthAbove[i] += gain;
        this.logWealthBelow[i] += gain - 2 * stake * difference;
      });
    }
  }

  /** The lower bound on `side` times the mean: the largest handicap under which the gambler still wins. */
  private bound(side: 1 | -1, tests: number, sign: Evidence['sign']): number {
    const values = this.differences.map((difference) => side * difference);
    const reach = largest(values.map(Math.abs)) || 1;
    const stakes = this.stakes.length > 0 ? this.stakes : STAKES.map((stake) => stake / reach);
    const wins = (handicap: number): boolean => {
      const logs = stakes.map((stake) => values.reduce((sum, x) => sum + logGain(stake * (x - handicap)), 0));
      return wealth(logs) >= (2 * tests) / ERROR_RATE;
    };
    const excludesZero = sign === side;
    let low = excludesZero ? 0 : Math.min(0, smallest(values)) - reach;
    let high = excludesZero ? mean(values) : Math.min(0, mean(values));
    if (!excludesZero && !wins(low)) return -Infinity;
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (low + high) / 2;
      if (wins(middle)) low = middle;
      else high = middle;
    }
    return excludesZero ? high : low;
  }
}

/** log(1 + tanh x), without overflow. */
function logGain(x: number): number {
  return Math.LN2 + Math.min(0, 2 * x) - Math.log1p(Math.exp(-2 * Math.abs(x)));
}

/** The gambler splits one unit evenly among the stakes. */
function wealth(logs: number[]): number {
  return logs.reduce((sum, log) => sum + Math.exp(log), 0) / logs.length;
}
