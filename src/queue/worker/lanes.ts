import { LocalDispatcher } from '../../dispatch/local.ts';
import { type EachOptions, Pool } from '../../dispatch/pool.ts';
import type { Backend } from '../../exec/backend.ts';
import type { Bench } from '../../judge/judge-case.ts';

/**
 * A one-job dispatcher for each batch that a worker holds, so that batches start, fail and are withdrawn
 * apart. A starved case is still rerun with the whole worker to itself.
 */
export function openLanes(backend: Backend, count: number): LocalDispatcher[] {
  const floor = new Floor();
  return Array.from({ length: count }, () => new LocalDispatcher(new LanePool(backend, floor)));
}

class LanePool extends Pool {
  private readonly floor: Floor;

  constructor(backend: Backend, floor: Floor) {
    super(backend, 1);
    this.floor = floor;
  }

  override each<Item>(
    items: Iterable<Item>,
    work: (item: Item, bench: Bench) => Promise<void>,
    options?: EachOptions<Item>,
  ): Promise<void> {
    const { floor } = this;
    const alone: Bench['alone'] = (task) => floor.alone(task);
    return super.each(items, (item, { slot }) => floor.share(() => work(item, { slot, alone })), options);
  }
}

/** Lets work run side by side, until some of it asks to be alone. */
class Floor {
  private active = 0;
  private readonly loners: (() => void)[] = [];
  private readonly newcomers: (() => void)[] = [];

  async share(work: () => Promise<void>): Promise<void> {
    while (this.loners.length > 0) await new Promise<void>((resolve) => this.newcomers.push(resolve));
    this.active++;
    try {
      await work();
    } finally {
      this.active--;
      this.wake();
    }
  }

  /** Only from within `share`. */
  async alone<T>(task: () => Promise<T>): Promise<T> {
    await new Promise<void>((resolve) => {
      this.loners.push(resolve);
      this.wake();
    });
    try {
      return await task();
    } finally {
      this.loners.shift();
      this.wake();
    }
  }

  private wake(): void {
    if (this.loners.length === 0) for (const resume of this.newcomers.splice(0)) resume();
    else if (this.active === this.loners.length) this.loners[0]();
  }
}
