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
          globalSetup: '__tests__/support/setup.ts',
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
