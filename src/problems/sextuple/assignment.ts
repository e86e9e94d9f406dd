import { CELLS } from '../../../checkers/sextuple/input.ts';

const SIZE = CELLS;
const FREE = -1;

// Where each part lies in `state`. One array makes saving and restoring a single copy.
const HAND_AT = 0;
const CELL_OF = SIZE;
const CELL_DUAL = 2 * SIZE;
const HAND_DUAL = 3 * SIZE;
const PROFILE = 4 * SIZE;
const BOUND = 5 * SIZE;

/**
 * The most valuable way to give each cell one hand, kept up to date as cells change what they want
 * (the Hungarian method). A cell's wants are a profile: an offset into `values` where the worth of
 * each hand follows. The duals of a cell and a hand always add to at least that pair's worth, so their
 * total bounds the result, and a change that cannot pay is dropped before it is worked out.
 */
export class Assignment {
  private readonly values: Int16Array;
  private readonly state = new Int32Array(BOUND + 1)
    .fill(FREE, HAND_AT, CELL_DUAL)
    .fill(FREE, PROFILE, BOUND);
  private readonly saved = new Int32Array(BOUND + 1);
  private readonly distance = new Int32Array(SIZE);
  private readonly reachedFrom = new Int32Array(SIZE);
  private readonly queue = new Int32Array(SIZE);

  constructor(values: Int16Array) {
    this.values = values;
  }

  /** At least the best total, and equal to it once `solve` has returned true. */
  get bound(): number {
    return this.state[BOUND];
  }

  placement(): number[] {
    return Array.from(this.state.subarray(HAND_AT, HAND_AT + SIZE));
  }

  save(): void {
    this.saved.set(this.state);
  }

  restore(): void {
    this.state.set(this.saved);
  }

  setProfile(cell: number, profile: number): void {
    const { state, values } = this;
    if (state[PROFILE + cell] === profile) return;
    state[PROFILE + cell] = profile;
    let dual = values[profile] - state[HAND_DUAL];
    for (let hand = 1; hand < SIZE; hand++) {
      const excess = values[profile + hand] - state[HAND_DUAL + hand] - dual;
      dual += excess & ~(excess >> 31);
    }
    state[BOUND] += dual - state[CELL_DUAL + cell];
    state[CELL_DUAL + cell] = dual;
    const held = state[HAND_AT + cell];
    if (held !== FREE && values[profile + held] - state[HAND_DUAL + held] < dual) {
      state[HAND_AT + cell] = state[CELL_OF + held] = FREE;
    }
  }

  /** Finds the best assignment, or returns false as soon as it is sure to be worth less than `least`. */
  solve(least: number): boolean {
    const { state } = this;
    for (let cell = 0; cell < SIZE && state[BOUND] >= least; cell++) {
      if (state[HAND_AT + cell] === FREE) this.augment(cell, state[BOUND] - least);
    }
    return state[BOUND] >= least;
  }

  /** Dijkstra's search from an empty cell to a free hand. The path's length comes off the bound. */
  private augment(start: number, allowance: number): void {
    const { state, values, distance, reachedFrom, queue } = this;
    for (let hand = 0; hand < SIZE; hand++) {
      queue[hand] = hand;
      distance[hand] = 1 << 20;
    }
    let cell = start;
    let length = 0;
    for (let waiting = SIZE; ;) {
      const profile = state[PROFILE + cell];
      const base = length + state[CELL_DUAL + cell];
      let nearest = 1 << 30;
      for (let at = 0; at < waiting; at++) {
        const hand = queue[at];
        const through = base + state[HAND_DUAL + hand] - values[profile + hand];
        // Masks stand in for branches, which the processor would guess wrong half the time.
        const change = through - distance[hand];
        const shorter = change >> 31;
        const reach = (distance[hand] += change & shorter);
        reachedFrom[hand] ^= (reachedFrom[hand] ^ cell) & shorter;
        // Ordered by distance, then free hands first; the low bits remember the place in the queue.
        const lead = ((reach << 7) | ((~state[CELL_OF + hand] >> 31) & 64) | at) - nearest;
        nearest += lead & (lead >> 31);
      }
      length = nearest >> 7;
      if (length > allowance) {
        state[BOUND] -= length;
        return;
      }
      const hand = queue[nearest & 63];
      queue[nearest & 63] = queue[--waiting];
      queue[waiting] = hand;
      cell = state[CELL_OF + hand];
      if (cell === FREE) return this.reassign(start, waiting);
    }
  }

  /** Tightens the duals of all that the search reached, then moves each hand on the path one cell along. */
  private reassign(start: number, last: number): void {
    const { state, distance, reachedFrom, queue } = this;
    const length = distance[queue[last]];
    state[BOUND] -= length;
    state[CELL_DUAL + start] -= length;
    for (let at = last + 1; at < SIZE; at++) {
      const hand = queue[at];
      state[HAND_DUAL + hand] += length - distance[hand];
      state[CELL_DUAL + state[CELL_OF + hand]] -= length - distance[hand];
    }
    for (let hand = queue[last]; hand !== FREE;) {
      const cell = reachedFrom[hand];
      const displaced = state[HAND_AT + cell];
      state[HAND_AT + cell] = hand;
      state[CELL_OF + hand] = cell;
      hand = displaced;
    }
  }
}
