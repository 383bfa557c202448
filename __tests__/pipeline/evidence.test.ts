import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unzip } from '../support/github/artifacts.ts';
import { engine, expectEnd, story, times } from '../support/github/story.ts';
import { repository, SERVER } from '../support/repository.ts';

/** Its `attend` takes as many samples as the commit's time. */
const PROFILE = 'printf "main;attend %s\\nmain;sample 50\\n" "$(cat ms)" > "$PERF_PROFILE_DIR/cpu.folded"';
const ENVIRONMENT = 'echo "flashinfer==0.$(cat ms)"; echo "anyio==$ANYIO"; echo "HF_TOKEN=$HF_TOKEN"';
const FACTS = { run: 'echo "Using $(cat side) backend" >&2; ./bench.sh', facts: { attention: 'Using (\\w+) backend' } };
const SECRET = 'words-of-a-secret';

test('a paired slowdown comes with its packages, facts and profile, and no secret', async () => {
  const profile = `${PROFILE}; env > "$PERF_PROFILE_DIR/env"; ln -s "$TOP/order" "$PERF_PROFILE_DIR/link"`;
  const repo = repository({ environment: ENVIRONMENT }, { ...FACTS, profile, env: { OWN_TOKEN: 'given' } });
  const base = repo.commit(100, 'A');
  repo.commit(200);
  const { causes, code, stderr } = await repo.start(['ab', base, 'HEAD'], { HF_TOKEN: SECRET, ANYIO: '4.1' });
  expect(code, stderr).toBe(1);
  expect(causes[0].lines).toEqual([
    '`flashinfer` 0.100 → 0.200',
    '`attention` `A` → `B`',
    '`attend`: 100 → 200 samples.',
    'Time in all functions: 150 → 250 samples.',
  ]);
  const head = `repo/${causes[0].profiles.folder}/head`;
  expect(readdirSync(repo.path(head))).toEqual(['cpu.folded', 'env']);
  expect(repo.read(`${head}/env`)).toContain('OWN_TOKEN=given');
  expect(repo.read(`${head}/env`) + stderr).not.toContain(SECRET);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('with no pairs the history says what changed, and it stores each change once', async () => {
  const repo = repository({ environment: ENVIRONMENT }, { ...FACTS, profile: 'touch "$TOP/profiled"' });
  const env = { HF_TOKEN: SECRET, ANYIO: '4.1', VLLM_IMAGE_TAG: 'v1' };
  repo.commit(100, 'A');
  await repo.run(['--save'], env);
  repo.commit(100, 'B');
  const level = await repo.run(['--save'], env);
  expect([level.causes, level.notes]).toEqual([undefined, expect.stringContaining('`attention` `A` → `B`')]);

  repo.commit(200, 'B');
  const step = await repo.run(['--save'], { ...env, ANYIO: '4.2', VLLM_IMAGE_TAG: 'v2' });
  expect(step.causes[0].lines).toEqual(['`flashinfer` 0.100 → 0.200; `image` `v1` → `v2`; `anyio` 4.1 → 4.2']);
  const stored = repo.read(
    `store/${readdirSync(repo.path('store'))
      .filter((name) => name.endsWith('.json'))
      .at(-1)}`,
  );
  expect([stored.match(/flashinfer/g).length, stored.includes(SECRET)]).toEqual([2, false]);
  expect(existsSync(repo.path('profiled'))).toBe(false);
});

test.for([
  ['exit 3', {}, ', `profile` ended with exit code 3.'],
  ['true', {}, 'nothing was written'],
  ['echo \'{"traceEvents": [\' > "$PERF_PROFILE_DIR/t.json"', {}, 'base/t.json: the JSON ends early'],
  ['sleep 600', { timeout: '3s' }, 'timed out after 3 s'],
])('the profile `%s` leaves the verdict alone', async ([profile, more, note]) => {
  const repo = repository({ environment: 'exit 4' }, { profile, ...more });
  const base = repo.commit(100, 'A');
  repo.commit(200);
  const { verdict, caveats } = await repo.start(['ab', base]);
  expect(verdict).toBe('regressed');
  expect(caveats).toContainEqual({ level: 'note', text: expect.stringContaining(note) });
  expect(caveats).toContainEqual({ level: 'note', text: '`environment` was not recorded: it ended with exit code 4.' });
});

test('a slower server is profiled on starts that were timed', async () => {
  const profile = `printf "$(cat side)" >> "$TOP/profiled"; ${PROFILE}`;
  const starts = [];
  for (const suite of [{}, { profile }]) {
    const repo = repository(undefined, { server: SERVER, ...suite });
    const base = repo.commit(100, 'A');
    repo.commit(200);
    const { causes, verdict } = await repo.start(['ab', base, 'HEAD']);
    starts.push(repo.read('starts').length);
    expect(verdict).toBe('regressed');
    if (!suite.profile) continue;
    expect(causes[0].lines[0]).toBe('`attend`: 100 → 200 samples.');
    expect([...repo.read('profiled')].sort()).toEqual(['A', 'B']);
  }
  expect(starts[1]).toEqual(starts[0]);
});

test('the worst case of each phase is profiled', async () => {
  const run = 'echo "{\\"$MATRIX_METRIC\\": $(( 100 + ($(cat ms) - 100) * MATRIX_BY ))}"';
  const profile = `echo "$MATRIX_METRIC $MATRIX_BY" >> "$TOP/profiled"; ${PROFILE}`;
  const repo = repository({}, { run, profile, matrix: { metric: ['tpot_ms', 'ttft_ms'], by: [1, 3] } });
  const base = repo.commit(100, 'A');
  repo.commit(200);
  await repo.start(['ab', base, 'HEAD']);
  expect(repo.read('profiled').trim().split('\n').sort()).toEqual(['tpot_ms 3', 'tpot_ms 3', 'ttft_ms 3', 'ttft_ms 3']);
});

test.for(['peak_memory_mb', 'load_time_s', 'startup_ms'])(
  'a red on %s gets no profile as its cause',
  async (metric) => {
    const repo = repository({}, { run: `echo "{\\"${metric}\\": $(cat ms)}"`, profile: 'touch "$TOP/profiled"' });
    const base = repo.commit(100, 'A');
    repo.commit(200);
    expect((await repo.start(['ab', base, 'HEAD'])).verdict).toBe('regressed');
    expect(existsSync(repo.path('profiled'))).toBe(false);
  },
);

test('a pattern in `facts` that matches nothing is a warning', async () => {
  const repo = repository({}, { ...FACTS, facts: { ...FACTS.facts, graphs: 'Captured (\\d+) graphs' } });
  repo.commit(100);
  const warnings = (await repo.run(['--save'])).caveats.filter(({ text }) => text.includes('`facts`'));
  expect(warnings).toEqual([{ level: 'warning', text: expect.stringContaining('matches `graphs`.') }]);
});

story('the comment links the profiles of the red case', async ({ hub }) => {
  const profile = PROFILE.replace('cat ms', 'cat "ms/$MATRIX_MODEL"');
  hub.commit(engine({ llama: 40, qwen: 60 }, { pairing: 'always' }, { profile }));
  const pull = hub.openPull(times({ llama: 40, qwen: 180 }));
  const run = pull.trigger();
  expectEnd(await run.job(), 'regressed');
  const uploads = hub.artifacts.filter(({ name }) => name.startsWith('perf-profiles-'));
  expect(uploads.map((artifact) => Object.keys(unzip(artifact)).sort())).toEqual([
    ['base/cpu.folded', 'head/cpu.folded'],
  ]);
  expect(pull.comment).toMatch(/\*\*What changed\*\* in `[^`]*model=qwen`\n- `attend`: 60 → 180 samples\./);
  expect(pull.comment).toContain(`/actions/runs/${run.id}/artifacts/${uploads[0].id})`);
});
