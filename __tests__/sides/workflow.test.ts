import { expect, test } from 'vitest';
import { jobSettings } from '../../src/experiment/workflow.ts';
import { story } from '../support/github/story.ts';
import { config, lastingRunner, PAIRED, timed } from '../support/lasting-runner.ts';

const WORKFLOW = `env: { TOP: 1 }
jobs:
  lint: { env: { STRICT: 1 } }
  perf:
    container: cuda:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: |
          make -j4
          echo GRAPHS=on >> "$GITHUB_ENV"
      - uses: org/perf-regression@v1
        env: { MS: 100, BATCH: 8 }
`;

test.for([
  ['TOP: 1', 'TOP: 2', true],
  ['cuda:12', 'cuda:13', true],
  ['GRAPHS=on', 'GRAPHS=off', true],
  ['MS: 100, ', '', true],
  ['MS: 100, BATCH: 8', 'BATCH: 8, MS: 100', false],
  ['STRICT: 1', 'STRICT: 0', false],
  ['checkout@v5', 'checkout@v6', false],
  ['minutes: 30', 'minutes: 60', false],
  ['-j4', '-j8', false],
  ['\n', '\r\n', false],
])('a workflow with %j changed to %j gives the job other settings: %s', ([from, to, differs]) => {
  const [before, after] = [WORKFLOW, WORKFLOW.replaceAll(from, to)].map((text) => jobSettings(text, 'perf'));
  (differs ? expect(after).not : expect(after)).toEqual(before);
});

story("a variable in the workflow's `env` is never cleared by a pair of itself", async ({ hub }) => {
  const runner = lastingRunner(hub, 'action');
  const edited = (from, to) => ({ '.github/workflows/perf.yml': WORKFLOW.replace(from, to) });
  const main = hub.push({
    ...edited('', ''),
    extra: '0',
    ...config({ build: 'true' }, { run: timed('echo $((MS + $(cat extra)))') }),
  });
  await runner.gate(main, { env: { MS: '100' } });
  const gate = (files, env) => runner.gate(hub.openPull(files).trigger('opened'), { env });
  expect((await gate(edited('MS: 100', 'MS: 150'), { MS: '150' })).verdict).toBe('changed');
  expect(await gate({ ...edited('TOP: 1', 'TOP: 2'), extra: '50' }, { MS: '100' })).toMatchObject(PAIRED);
  expect((await gate(edited('@v5', '@v6'), { MS: '100', HOST: '140' })).verdict).toBe('passed');
});
