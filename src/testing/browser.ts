import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { findProgram } from '../exec/commands.ts';

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });
}

/** Opens a report from its file. `complaints` gathers console messages, errors and requests for anything else. */
export async function openReport(
  browser: Browser,
  path: string,
  hash = '',
): Promise<{ page: Page; complaints: string[] }> {
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  const { href } = pathToFileURL(path);
  const complaints: string[] = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(String(error.stack)));
  page.on('request', (request) => request.url().startsWith(href) || complaints.push(request.url()));
  await page.goto(href + hash);
  await page.waitForSelector('h1');
  return { page, complaints };
}
