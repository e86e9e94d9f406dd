// Installs and builds whatever is missing or stale, so that a fresh clone needs no other step.
import { spawnSync } from 'node:child_process';
import { isBuilt, isInstalled, root } from './freshness.mjs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Croupier needs Node.js 20.19 or later; this is ${process.versions.node}.`);
  process.exit(2);
}

if (!isInstalled()) run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
if (!isBuilt()) run('npm run --silent build');

/** @param {string} command */
function run(command) {
  // npm is a batch file on Windows, which only a shell can start.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
