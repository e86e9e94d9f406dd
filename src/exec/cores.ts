import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';

type ReadText = (path: string) => string | undefined;

/** The physical cores that this process may use, given its affinity and its container's quota. */
export function availableCores(read: ReadText = readText): number {
  return Math.max(1, Math.min(physicalCores(read), Math.floor(quotaCores(read))));
}

/** Two threads of one core slow each other, so they count once. */
function physicalCores(read: ReadText): number {
  const allowed = /^Cpus_allowed_list:\s*(.+)$/m.exec(read('/proc/self/status') ?? '')?.[1];
  if (!allowed) return availableParallelism();
  const online = read('/sys/devices/system/cpu/online');
  const usable = new Set(expandList(online ?? allowed));
  const siblings = expandList(allowed)
    .filter((cpu) => usable.has(cpu))
    .map((cpu) => read(`/sys/devices/system/cpu/cpu${cpu}/topology/thread_siblings_list`) ?? cpu);
  return new Set(siblings).size;
}

/** The tightest quota from this process's control group up to the root, in cgroup v2 or v1. */
function quotaCores(read: ReadText): number {
  let cores = Infinity;
  for (const line of (read('/proc/self/cgroup') ?? '').split('\n')) {
    const [, controllers, group] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
    if (group === undefined || (controllers !== '' && !controllers.split(',').includes('cpu'))) continue;
    for (let path = group, previous = ''; path !== previous; previous = path, path = posix.dirname(path)) {
      const file = (name: string): string =>
        read(posix.join('/sys/fs/cgroup', controllers, path, name)) ?? '';
      const limit =
        controllers === '' ? file('cpu.max') : `${file('cpu.cfs_quota_us')} ${file('cpu.cfs_period_us')}`;
      const [quota, period] = limit.trim().split(/\s+/).map(Number);
      if (quota > 0 && period > 0) cores = Math.min(cores, quota / period);
    }
  }
  return cores;
}

function expandList(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

function readText(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
