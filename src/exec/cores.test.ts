import { expect, test } from 'vitest';
import { availableCores } from './cores.ts';

/** Eight cores of two threads each: CPU n and n + 8 are one core. */
function machine(allowed, files = {}) {
  return (path) => {
    const cpu = /cpu(\d+)\/topology/.exec(path)?.[1];
    if (cpu) return `${cpu % 8},${(cpu % 8) + 8}\n`;
    return {
      '/proc/self/status': `Cpus_allowed_list:\t${allowed}\n`,
      '/sys/devices/system/cpu/online': '0-15\n',
      ...files,
    }[path];
  };
}

test.for([
  ['0-15', 8],
  ['0-63', 8],
  ['0,8', 1],
  ['0-2,9', 3],
])('CPUs %s are %i cores', ([allowed, cores]) => {
  expect(availableCores(machine(allowed))).toBe(cores);
});

test.for([
  [
    {
      '/proc/self/cgroup': '0::/a/b\n',
      '/sys/fs/cgroup/a/b/cpu.max': 'max 100000\n',
      '/sys/fs/cgroup/a/cpu.max': '250000 100000\n',
    },
    2,
  ],
  [{ '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': '50000 100000\n' }, 1],
  [
    {
      '/proc/self/cgroup': '3:cpu,cpuacct:/docker/x\n',
      '/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us': '300000\n',
      '/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us': '100000\n',
    },
    3,
  ],
  [
    {
      '/proc/self/cgroup': '1:cpu:/\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    },
    8,
  ],
])("a container's quota caps them: %#", ([files, cores]) => {
  expect(availableCores(machine('0-15', files))).toBe(cores);
});
