/** Lets work run side by side, until some of it asks to be alone. */
export class Floor {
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
