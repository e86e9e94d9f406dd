import { accessSync, constants, existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeError, JudgeError } from './errors.ts';

const packageRoot = findPackageRoot();
let cacheRoot: string | undefined;

/** A file that ships with the package, from the source tree or the bundle alike. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** A folder in the cache. Anything there can be deleted between runs. */
export function cacheFolder(...parts: string[]): string {
  const folder = join((cacheRoot ??= chooseCacheRoot()), ...parts);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new JudgeError(`cannot use the cache folder ${folder}: ${describeError(error)}`);
  }
  return folder;
}

/** Whether `path` is `folder` or lies below it. Both are absolute. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The deepest folder that holds all the files. */
export function commonFolder(files: string[]): string {
  let folder = dirname(files[0]);
  for (const file of files) {
    while (!isWithin(file, folder) && folder !== dirname(folder)) folder = dirname(folder);
  }
  return folder;
}

export function realPathOrSelf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** A path as short as the user would type it. */
export function displayPath(path: string): string {
  return isWithin(resolve(path), process.cwd()) ? relative(process.cwd(), path) || '.' : path;
}

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

function chooseCacheRoot(): string {
  const { CROUPIER_CACHE, XDG_CACHE_HOME } = process.env;
  const preferred = resolve(CROUPIER_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'croupier'));
  try {
    mkdirSync(preferred, { recursive: true, mode: 0o700 });
    accessSync(preferred, constants.W_OK);
    return preferred;
  } catch (error) {
    const fallback = CROUPIER_CACHE ? undefined : privateTemporaryFolder();
    if (fallback) return fallback;
    throw new JudgeError(
      `cannot use the cache folder ${preferred}: ${describeError(error)}. Set CROUPIER_CACHE to a folder you can write.`,
    );
  }
}

/** Programs are run from the cache, so a folder that another user could have prepared will not do. */
function privateTemporaryFolder(): string | undefined {
  const uid = process.getuid?.();
  const folder = join(tmpdir(), `croupier-cache-${uid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stats = lstatSync(folder);
    return stats.isDirectory() && stats.uid === uid && (stats.mode & 0o077) === 0 ? folder : undefined;
  } catch {
    return undefined;
  }
}
