import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,checkers,generators,cases,scripts}/**/*.test.ts'],
    globalSetup: 'src/testing/global-setup.ts',
    // Most tests wait on child processes, so the default of one worker fewer than the cores is too few.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
