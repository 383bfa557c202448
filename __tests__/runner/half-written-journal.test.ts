import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

test('a run removes the journal that a killed run had half written', async () => {
  const { pid } = spawnSync('true');
  const folder = project({
    [`tmp/perf-regression-journal-${pid}_1@${hostname()}.json.new`]: '[{"what":',
    'perf.yml': { suites: { decode: { run: `echo '{"ttft_ms": 40}'` } } },
  });
  const { code } = await folder.start(['run', '--config', 'perf.yml'], { TMPDIR: folder.path('tmp') }).done;
  expect([code, readdirSync(folder.path('tmp')).filter((name) => name.includes('journal'))]).toEqual([0, []]);
});
