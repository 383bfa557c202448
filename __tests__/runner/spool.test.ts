import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { openSpool } from '../../src/runner/process/spool.ts';
import { project } from '../support/cli.ts';

const MIB = 2 ** 20;

function filled(bytes, folder) {
  const spool = openSpool(3 * MIB);
  vi.stubEnv('TMPDIR', folder);
  for (let at = 0; at < bytes.length; at += 60_000) spool.add(bytes.subarray(at, at + 60_000));
  vi.unstubAllEnvs();
  return spool;
}

test.for([0, 10, MIB, MIB + 1, 3 * MIB, 3 * MIB + 1])(
  '%i bytes come back whole up to the limit, and leave no file',
  (size) => {
    const [bytes, { dir }] = [randomBytes(size), project()];
    const before = readdirSync(dir);
    const spool = filled(bytes, dir);
    expect(readdirSync(dir)).toEqual(before);
    expect(spool.take()?.equals(bytes)).toBe(size > 3 * MIB ? undefined : true);
    spool.close();
  },
);

test('a temporary folder that cannot be written matters only for long output that is read', () => {
  const folder = project().path('absent');
  expect(filled(Buffer.alloc(10), folder).take()).toHaveLength(10);
  expect(filled(Buffer.alloc(2 * MIB), folder).take).toThrow(/could not be kept in .*absent.*TMPDIR/);
});
