import { Progress } from './progress.ts';
import type { Screen } from './screen.ts';

/** One bar over all of a contest's cases. It grows when verdicts call for further tries. */
export class ContestProgress {
  judged = 0;
  private readonly screen: Screen;
  private bar: Progress | undefined;

  constructor(screen: Screen) {
    this.screen = screen;
  }

  onBuilt(done: number, total: number): void {
    this.stop();
    this.screen.setStatus(`Built ${done} of ${total}`);
  }

  onPlanned(cases: number): void {
    this.stop();
    if (cases > 0) this.bar = new Progress(this.screen, this.judged + cases, undefined, this.judged);
  }

  onResult(): void {
    this.judged++;
    if (this.bar) this.bar.done = this.judged;
  }

  onStatus = (status: string): void => this.bar?.setStatus(status);

  stop(): void {
    this.bar?.stop();
    this.bar = undefined;
    this.screen.setStatus('');
  }
}
