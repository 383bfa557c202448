import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compared } from '../support/gate.ts';
import { FIXTURES } from './repository.ts';
import { SURFACE } from './surface.ts';

// Programs keep working. A line that fails here is a break for users: mend the code, never the list.

const fixture = (name) => readFileSync(join(FIXTURES, name), 'utf8');

test.for(Object.entries(JSON.parse(fixture('surface.json'))))(
  'the %s of release 1.0.0 are all still offered',
  async ([part, promised]) => {
    const offered = await SURFACE[part]();
    expect(promised.filter((line) => !offered.includes(line))).toEqual([]);
  },
);

test('no input has become required', () => {
  expect(SURFACE.inputs().filter((line) => line.endsWith('(required)'))).toEqual([]);
});

test('a config with every key of release 1.0.0 is accepted and applied', async () => {
  const result = await compared({ ttft_ms: 100 }, { ttft_ms: 150 }, fixture('every-key.yml'));
  expect(result, result.stderr).toMatchObject({ code: 0, minCompared: 1, row: { status: 'unchanged', limit: 100 } });
});
