import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isFile } from '../util/files.ts';

/** How to build and run one language. docs/languages.md lists the placeholders. */
export interface Language {
  name: string;
  extensions: string[];
  build?: string[];
  flags?: string[];
  run: string[];
  /** Build a copy of the source under this name. */
  sourceName?: string;
  /** Further programs that the build starts. */
  needs?: string[];
  /** The build's extra environment. */
  env?: Record<string, string>;
  /** What to tell a user who lacks the tools. */
  install?: string;
  /** What the runtime writes on stderr when a heap that was sized to the memory limit is full. */
  outOfMemory?: string;
  /** Changes for one source file. */
  adapt?: (text: string, path: string) => Partial<Language>;
}

const NODE = ['{node}', '--stack-size={stackKiB}', '--max-old-space-size={memoryMiB}'];
const NODE_OUT_OF_MEMORY = 'JavaScript heap out of memory';
// -MMD would leave out a user's library that is found through -isystem or CPLUS_INCLUDE_PATH.
const GCC_FILES = ['{includes}', '-MD', '-MF', '{deps}', '-o', '{binary}'];
const PYTHON_SYNTAX_CHECK =
  "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const COMMONJS_GLOBALS =
  "import * as nodeModule$ from 'node:module'; globalThis.require = nodeModule$.createRequire(import.meta.url);";

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  {
    name: 'c',
    extensions: ['.c'],
    build: ['gcc|clang|cc', ...GCC_FILES, '-x', 'c', '{source}', '-x', 'none', '{flags}', '-lm'],
    flags: ['-O2', '-std=gnu17', '-pthread', '-DONLINE_JUDGE'],
    run: ['{binary}'],
    install: 'a C compiler (apt-get install gcc)',
  },
  {
    name: 'cpp',
    extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
    build: ['g++|clang++|c++', ...GCC_FILES, '-x', 'c++', '{source}', '-x', 'none', '{flags}'],
    flags: ['-O2', '-std=gnu++20', '-pthread', '-DONLINE_JUDGE'],
    run: ['{binary}'],
    install: 'a C++ compiler (apt-get install g++)',
  },
  {
    name: 'rust',
    extensions: ['.rs'],
    build: ['rustc', '{flags}', '--crate-name', 'solver', '--emit', 'link', '-o', '{binary}', '{source}'],
    flags: ['-C', 'opt-level=3', '--edition', '2021'],
    needs: ['cc'],
    run: ['{binary}'],
    install: 'Rust (https://rustup.rs) and a linker (apt-get install gcc)',
  },
  {
    name: 'java',
    extensions: ['.java'],
    build: [
      'javac',
      '-J-XX:-UsePerfData',
      '-J-XX:+UseSerialGC',
      '{flags}',
      '-d',
      '{dir}',
      '-sourcepath',
      '{sourceDir}',
      '{source}',
    ],
    flags: ['-encoding', 'UTF-8', '-proc:none'],
    sourceName: 'Main.java',
    run: javaCommand('Main'),
    install: 'a JDK (apt-get install default-jdk)',
    outOfMemory: 'java.lang.OutOfMemoryError: Java heap space',
    adapt: adaptJava,
  },
  {
    name: 'go',
    extensions: ['.go'],
    build: ['go', 'build', '{flags}', '-o', '{binary}', '{source}'],
    flags: [],
    // The go tool reads meaning into names such as a_test.go and _a.go.
    sourceName: 'main.go',
    env: { CGO_ENABLED: '0', GOTOOLCHAIN: 'local' },
    run: ['{binary}'],
    install: 'Go (apt-get install golang-go)',
  },
  {
    name: 'python',
    extensions: ['.py'],
    build: ['python3|python', '-I', '-c', PYTHON_SYNTAX_CHECK, '{source}'],
    flags: [],
    // Cached bytecode is trusted by size and whole seconds, so it can outlive a quick edit.
    run: ['python3|python', '-B', '{flags}', '{source}'],
    install: 'Python 3 (apt-get install python3)',
  },
  {
    name: 'javascript',
    extensions: ['.js', '.mjs', '.cjs'],
    build: ['{node}', '--check', '{source}'],
    flags: [],
    run: [...NODE, '{flags}', '{source}'],
    outOfMemory: NODE_OUT_OF_MEMORY,
    adapt: adaptJavaScript,
  },
  {
    name: 'typescript',
    extensions: ['.ts', '.mts', '.cts'],
    ...bundled('cjs', ['--outfile={dir}/main.cjs']),
    flags: [],
    outOfMemory: NODE_OUT_OF_MEMORY,
    adapt: (text) =>
      needsModuleFormat(text)
        ? bundled('esm', ['--outfile={dir}/main.mjs', `--banner:js=${COMMONJS_GLOBALS}`])
        : {},
  },
];

/** A small young generation leaves the whole limit to the old one, and garbage cannot fill the limit. */
function javaCommand(mainClass: string): string[] {
  const heap = ['-Xss{stackMiB}m', '-Xmn{youngMiB}m', '-Xms{startHeapMiB}m', '-Xmx{heapMiB}m'];
  return [
    'java',
    '-XX:+UseSerialGC',
    '-XX:-UsePerfData',
    '-Xlog:disable',
    ...heap,
    '-cp',
    '{dir}',
    mainClass,
  ];
}

function adaptJava(text: string): Partial<Language> {
  const code = text.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*|"(?:\\.|[^"\\\n])*"?/g, '');
  const prefix = /^\s*package\s+([\w.]+)\s*;/.exec(code)?.[1];
  const publicClass = /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(code)?.[1];
  const declaresMain = /\b(class|interface|enum|record)\s+Main\b/.test(code);
  const main = declaresMain ? 'Main' : (publicClass ?? classWithMain(code) ?? 'Main');
  return { sourceName: `${publicClass ?? main}.java`, run: javaCommand(prefix ? `${prefix}.${main}` : main) };
}

/** The outermost class around the main method, or else the last one. */
function classWithMain(code: string): string | undefined {
  let outermost: string | undefined;
  let depth = 0;
  for (const [piece, name] of code.matchAll(/'[{}]'|[{}]|\bclass\s+(\w+)|\bvoid\s+main\s*\(/g)) {
    if (piece.startsWith('void')) break;
    if (piece === '{') depth++;
    else if (piece === '}') depth--;
    else if (name && depth === 0) outermost = name;
  }
  return outermost;
}

/** A script must not change its meaning because it was saved below someone's package.json. */
function adaptJavaScript(text: string, path: string): Partial<Language> {
  if (extname(path).toLowerCase() !== '.js') return {};
  const isModule = /^[ \t]*(import\s*[\w{*'"]|export\s)|\bimport\.meta\b/m.test(text);
  const isScript = !isModule && /\brequire\s*\(/.test(text);
  const stem = basename(path, extname(path));
  const type = packageType(dirname(path));
  if (isScript && type === 'module') return { sourceName: `${stem}.cjs` };
  return isModule && type === 'commonjs' ? { sourceName: `${stem}.mjs` } : {};
}

/** An `await` may be at the top level, unless the source uses what only CommonJS has. */
function needsModuleFormat(text: string): boolean {
  if (/\brequire\.main\b/.test(text)) return false;
  return /\bimport\.meta\b/.test(text) || (/\bawait\b/.test(text) && !/\b__(dir|file)name\b/.test(text));
}

function packageType(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  if (isFile(file)) return /"type"\s*:\s*"(module|commonjs)"/.exec(readFileSync(file, 'utf8'))?.[1];
  return folder === dirname(folder) ? undefined : packageType(dirname(folder));
}

function bundled(format: 'cjs' | 'esm', output: string[]): Pick<Language, 'build' | 'run'> {
  const options = [
    '--bundle',
    '--platform=node',
    '--target=node20',
    '--log-level=error',
    '--metafile={deps}',
  ];
  return {
    build: ['{esbuild}', ...options, `--format=${format}`, ...output, '{flags}', '{source}'],
    run: [...NODE, `{dir}/main.${format === 'esm' ? 'mjs' : 'cjs'}`],
  };
}
