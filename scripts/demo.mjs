// `npm start`: judges a bundled solver on each problem. With arguments, it is the croupier command itself.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './freshness.mjs';

if (process.argv.length > 2) process.exit(croupier(process.argv.slice(2), process.env.INIT_CWD ?? root));

// Node.js would read these certificates at the start of every case.
delete process.env.NODE_EXTRA_CA_CERTS;
const hasCompiler =
  spawnSync('g++', ['-std=gnu++20', '-fsyntax-only', '-xc++', '-'], { input: '' }).status === 0;
const router = hasCompiler ? 'dijkstra.cpp' : 'dijkstra.mjs';
for (const [problem, solver] of Object.entries({ roger: router, cube: router, sextuple: 'quick.mjs' })) {
  const status = croupier(['run', problem, join('cases', problem, 'solvers', 'accepted', solver)], root);
  if (status !== 0) process.exit(status);
  console.log();
}
console.log('Now judge your own: npx croupier run sextuple my.cpp');

/**
 * @param {string[]} words
 * @param {string} cwd
 * @returns {number}
 */
function croupier(words, cwd) {
  return (
    spawnSync(process.execPath, [join(root, 'dist', 'croupier.cjs'), ...words], { cwd, stdio: 'inherit' })
      .status ?? 130
  );
}
