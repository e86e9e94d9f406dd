import { type Placement, scoreTable } from '../../../checkers/sextuple/check.ts';
import { CELLS, FACES, type SextupleInput, SIDE } from '../../../checkers/sextuple/input.ts';
import { Assignment } from './assignment.ts';

const PEN = 6,
  HOT = 2,
  COLD = 0.5,
  RUNS = 4;
export function searchPlacement(hands: SextupleInput, steps: number, seed: number): Placement {
  const values = new Int16Array(4096 * CELLS);
  const pop = Int32Array.from({ length: 64 }, (_, m) => m.toString(2).replaceAll('0', '').length);
  hands.forEach((hand, h) => {
    const dice = pop.map((_, m) => hand.filter((d) => (m >> (d - 1)) & 1).length);
    const lacks = ~hand.reduce((m, d) => m | (1 << (d - 1)), 0);
    for (let r = 0; r < 64; r++)
      for (let c = 0; c < 64; c++)
        values[(r * 64 + c) * CELLS + h] = dice[r] + dice[c] - PEN * (pop[r & lacks] + pop[c & lacks]);
  });
  let x = seed * 7919 + 12345;
  const rnd = (n: number): number => {
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
    return ((x >>> 16) * n) >>> 16;
  };
  let best = -1,
    bestP: Placement = [];
  const a = new Assignment(values);
  const m = new Int32Array(12);
  const setLine = (l: number): void => {
    for (let k = 0; k < SIDE; k++) {
      const r = l < 6 ? l : k,
        c = l < 6 ? k : l - 6;
      a.setProfile(r * 6 + c, (m[r] * 64 + m[6 + c]) * CELLS);
    }
  };
  for (let run = 0; run < RUNS; run++) {
    m.fill(0);
    for (let l = 0; l < 6; l++) setLine(l);
    a.solve(-1e5);
    a.save();
    let cur = a.bound,
      faces = 0;
    for (let s = 0, n = steps / RUNS; s < n; s++) {
      const l = rnd(12),
        old = m[l];
      m[l] ^= (1 << rnd(FACES)) | (1 << rnd(FACES));
      const f = faces + pop[m[l]] - pop[old];
      const least =
        Math.ceil(cur + (HOT + ((COLD - HOT) * s) / n) * Math.log((rnd(32768) + 1) / 32768)) + 3 * f;
      setLine(l);
      if (a.solve(least)) {
        a.save();
        faces = f;
        cur = a.bound - 3 * f;
        if (cur > best) {
          const p = a.placement();
          const t = scoreTable(hands, p).total;
          if (t > best) {
            best = t;
            bestP = p;
          }
        }
      } else {
        a.restore();
        m[l] = old;
      }
    }
  }
  return bestP;
}
