import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'default',
          // No test mocks a module, so files can share a worker, which saves a start of Node and its imports for each.
          isolate: false,
          globalSetup: '__tests__/support/setup.ts',
          setupFiles: '__tests__/support/each-file.ts',
          include: ['__tests__/**/*.test.ts'],
          exclude: ['__tests__/real/**'],
        },
      },
      // Needs the programs that scripts/install-tools.sh installs. One file at a time, since these measure real work.
      {
        extends: true,
        test: { name: 'real', include: ['__tests__/real/**/*.test.ts'], fileParallelism: false, testTimeout: 600_000 },
      },
    ],
  },
});
