// The size of a 10,000-case report, and how soon its page answers. Needs chromium on PATH.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { findProgram } from '../../src/exec/commands.ts';
import { launchChromium, openReport } from '../../src/testing/browser.ts';
import { packagePath } from '../../src/util/paths.ts';
import { type Benchmark, croupier, type Figure, median, timeMs } from './harness.ts';

const SEEDS = '0-9999';
const ROUNDS = 5;
const MAX_MIB = 20e6 / 2 ** 20;

const SUBJECTS: [label: string, problem: string, solver: string[]][] = [
  ['all accepted', 'sextuple', [packagePath('cases', 'sextuple', 'solvers', 'accepted', 'in-order.c')]],
  ['all failed, 8 KB of noise each', 'sextuple', ['--', 'head', '-c', '8000', '/dev/urandom']],
];

export const benchmark: Benchmark = async function* (folder) {
  const browser = findProgram('chromium') === undefined ? undefined : await launchChromium();
  try {
    for (const [label, problem, solver] of SUBJECTS) {
      const file = join(folder, 'report.html');
      await croupier(folder, ['run', problem, '--seeds', SEEDS, ...solver], { reject: false });
      const writing = await timeMs(() => croupier(folder, ['report', 'last', '--html', file]));
      const size = statSync(file).size / 2 ** 20;
      yield { name: `10,000 cases, ${label}: size`, value: size, unit: ' MiB', atMost: Math.floor(MAX_MIB) };
      yield { name: '  writing it', value: writing / 1000, unit: ' s' };
      if (browser) yield* pageFigures(browser, file);
    }
  } finally {
    await browser?.close();
  }
};

async function* pageFigures(browser: Browser, file: string): AsyncIterable<Figure> {
  const { page } = await openReport(browser, file);
  yield { name: '  opening it', value: await page.evaluate(() => performance.now()), unit: ' ms' };
  await page.waitForSelector('canvas[width] >> nth=2');
  const sorts: number[] = [];
  for (let round = 0; round < ROUNDS; round++) sorts.push(await clickMs(page, 'th.number button', 'td'));
  yield { name: '  sorting', value: median(sorts), unit: ' ms' };
  await page.getByRole('button', { name: 'Case', exact: true }).click();
  yield { name: '  opening a case', value: await clickMs(page, 'td.name a', '.felt'), unit: ' ms' };
  await page.close();
}

/** From a click until the frame after `result` is in the page, by the page's own clock. */
function clickMs(page: Page, target: string, result: string): Promise<number> {
  return page.evaluate(
    async ([clicked, awaited]) => {
      const startedAt = performance.now();
      document.querySelector<HTMLElement>(clicked)?.click();
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      while (!document.querySelector(awaited));
      return performance.now() - startedAt;
    },
    [target, result],
  );
}
