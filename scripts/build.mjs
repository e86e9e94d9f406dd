// Bundles the entry points into dist/. Plain JavaScript, so that it runs before anything is built.
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';
import { markBuilt, root } from './freshness.mjs';

const dist = join(root, 'dist');
const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' });
const threads = sources.filter((path) => path.endsWith('-worker.ts'));

rmSync(dist, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: [
    { in: 'src/cli/main.ts', out: 'croupier' },
    ...threads.map((path) => ({ in: join('src', path), out: basename(path, '.ts') })),
  ],
  outdir: dist,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Native code, and libraries that find their own files at run time.
  external: ['libsql', 'esbuild', 'bullmq', 'ioredis'],
  banner: {
    js: "#!/usr/bin/env node\nimport { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
await build({
  absWorkingDir: root,
  entryPoints: [
    { in: 'src/report/html/page/main.ts', out: 'report-page' },
    { in: 'src/report/html/page/styles/index.css', out: 'report-page' },
  ],
  outdir: dist,
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
  // Every report carries a copy of these libraries, so it carries their licences too.
  legalComments: 'none',
  banner: { js: ['chart.js/LICENSE.md', '@kurkle/color/LICENSE'].map(licenceComment).join('\n') },
  logLevel: 'warning',
});
chmodSync(join(dist, 'croupier.js'), 0o755);
markBuilt();

/**
 * @param {string} path
 * @returns {string}
 */
function licenceComment(path) {
  const text = readFileSync(join(root, 'node_modules', path), 'utf8');
  // A browser reads CR LF as LF, which would change the script's hash.
  return `/*! ${dirname(path)}\n\n${text.replaceAll('\r', '').trim()}\n*/`;
}
