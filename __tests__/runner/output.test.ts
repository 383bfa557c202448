import { spawnSync } from 'node:child_process';
import { existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLEAN_ENV, ROOT } from '../support/cli.ts';

test.runIf(existsSync('/dev/full')).for(['hardware', '--help'])(
  'a full standard output is an error with no stack trace: %s',
  (argument) => {
    const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), argument], {
      env: CLEAN_ENV,
      stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^Error: standard output could not be written: .*\n$/)]);
  },
);
