import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    // Many tests wait for a server or a process.
    maxWorkers: availableParallelism() + 1,
    // The engine keeps no state in its modules, and loading it again for each file would take longer than the tests.
    isolate: false,
    unstubEnvs: true,
  },
});
