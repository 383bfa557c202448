import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { seedOf } from '../../src/runner/case.ts';
import { configEdits } from '../../src/warnings/config-diff.ts';
import { branch } from '../support/rules.ts';

const configOf = (suites) => ({
  'min-compared': 1,
  suites: Object.fromEntries(Object.entries(suites).map(([name, suite]) => [name, { run: 'bench', ...suite }])),
});
const parsed = (suites) => parseConfig({ path: 'perf.yml', text: JSON.stringify(configOf(suites)) }, {});

/** Gives the branch this config, and returns its cases. The nth takes `factor` times n hundred ms. */
function use(repo, suites, factor = 1, more = {}) {
  repo.config = configOf(suites);
  const cases = parsed(suites).suites.flatMap(({ name, cells }) => cells.map((params) => ({ suite: name, params })));
  return cases.map((one, index) => ({ ...one, gives: 100 * (index + 1) * factor, ...more }));
}

const OLD = { decode: { matrix: { dtype: 'bfloat16', bs: [1, 8] } } };

const RENAMES = [
  ['a suite', 'generate', OLD.decode.matrix, { suite: 'decode' }],
  ['an axis', 'decode', { dtype: 'bfloat16', batch: [1, 8] }, { axes: { batch: 'bs' } }],
  ['a value', 'decode', { dtype: 'bf16', bs: [1, 8] }, { values: { dtype: { bf16: 'bfloat16' } } }],
  ['an added axis', 'decode', { tp: [1, 2], dtype: 'bfloat16', bs: [1, 8] }, { added: { tp: 1 } }],
  ['a dropped axis', 'decode', { bs: [1, 8] }, { dropped: { dtype: 'bfloat16' } }],
  ['a suite and an axis', 'generate', { dtype: 'bfloat16', batch: [1, 8] }, { suite: 'decode', axes: { batch: 'bs' } }],
];

describe.for(RENAMES)('renaming %s', ([, name, matrix, was]) => {
  async function recorded() {
    const repo = branch();
    await repo.main(use(repo, OLD), use(repo, OLD));
    return repo;
  }

  test('keeps the history, also once `was` is gone again', async () => {
    const repo = await recorded();
    const suites = { [name]: { matrix, was } };
    const slower = await repo.pr(use(repo, suites, 1.5));
    expect(slower.statuses.filter((status) => status !== 'new')).toEqual(['regressed', 'regressed']);
    expect(slower.warnings).not.toContain('renamed');
    expect((await repo.pr(use(repo, suites))).verdict).toBe('passed');
    await repo.main(use(repo, suites), use(repo, suites));
    expect((await repo.pr(use(repo, { [name]: { matrix } }))).rows[1].recent).toEqual([200, 200, 200, 200]);
  });

  test('keeps the seeds, and drops no case', () => {
    const seed = (suites) =>
      seedOf({ suite: parsed(suites).suites[0], params: parsed(suites).suites[0].cells[0] }, 0, 0);
    expect(seed({ [name]: { matrix, was } })).toBe(seed(OLD));
    expect(configEdits(parsed(OLD), parsed({ [name]: { matrix, was } }), [])).toEqual([]);
  });

  test('with no `was`, is named with the `was` to add, and paired', async () => {
    const repo = await recorded();
    const unpaired = await repo.pr(use(repo, { [name]: { matrix } }, 1.5));
    expect(unpaired).toMatchObject({ verdict: 'not-compared', fails: true });
    expect(JSON.parse(/`was: (.*?)` to the suite/.exec(unpaired.warnings)[1])).toEqual(was);
    expect((await repo.pr(use(repo, { [name]: { matrix } }, 1.5, { base: 100 }))).verdict).toBe('regressed');
  });
});

test('`was` may come late, list several names, or lead back to an earlier one', async () => {
  const repo = branch();
  await repo.main(use(repo, { a: {} }, 1), use(repo, { b: {} }, 1.01));
  const recent = async (suites) => (await repo.pr(use(repo, suites))).row.recent;
  expect(await recent({ b: { was: 'a' } })).toEqual([100, 101]);
  expect(await recent({ c: { was: ['b', 'a'] } })).toEqual([100, 101]);
  expect(await recent({ a: { was: 'b' } })).toEqual([100, 101]);
});

test('a suite that splits from one that stays takes its past, and none of its later runs', async () => {
  const repo = branch();
  const both = { a: {}, b: { was: 'a' } };
  await repo.main(use(repo, { a: {} }), use(repo, both), use(repo, both));
  expect((await repo.pr(use(repo, both))).rows.map(({ recent }) => recent)).toEqual([
    [100, 100, 100],
    [100, 200, 200],
  ]);
});

test('a case that crashes on main is known under its new name', async () => {
  const repo = branch();
  const crash = { gives: [], failure: { kind: 'crash', cause: 'exit code 1' } };
  await repo.main(use(repo, { a: {} }, 1, crash));
  expect((await repo.pr(use(repo, { b: { was: 'a' } }, 1, crash))).statuses).toEqual(['skipped']);
});

test.for([
  ['beside the old ones', { decode: { matrix: { dtype: 'bfloat16', bs: [1, 8, 64] } } }, {}],
  ['with other metrics', { eval: { matrix: OLD.decode.matrix } }, { gives: { accuracy: 1 } }],
  ['with nothing in common', { decode: { matrix: { model: 'llama', prompt: 512 } } }, {}],
])('a new case %s is no rename', async ([, suites, more]) => {
  const repo = branch();
  await repo.main(use(repo, OLD));
  expect((await repo.pr(use(repo, suites, 1, more))).warnings).not.toContain('renamed');
});

test.for([
  [{ axes: { bs: 'batch' } }, /was\.axes\.bs.*no such axis\. Today's name comes first/],
  [{ values: { batch: { 16: 8 } } }, /no value "16"/],
  [{ added: { batch: 2 } }, /no value "2"/],
  [{ dropped: { batch: 1 } }, /still has this axis/],
  [{ axis: { batch: 'bs' } }, /Did you mean "axes"/],
])('`was: %j` is refused', ([was, message]) => {
  expect(() => parsed({ decode: { matrix: { batch: [1, 8] }, was } })).toThrow(message);
});

test.for([
  ['the suite of the inputs', { default: {} }, { decode: { was: 'default' } }, [100]],
  [
    'a number, with its axis',
    { a: { matrix: { len: [1024, 2048] } } },
    {
      a: {
        matrix: { prompt: ['1k', '2k'] },
        was: { axes: { prompt: 'len' }, values: { prompt: { '1k': 1024, '2k': 2048 } } },
      },
    },
    [100, 200],
  ],
  [
    'two suites that become an axis',
    { llama: {}, qwen: {} },
    {
      decode: {
        matrix: { model: ['llama', 'qwen'] },
        was: ['llama', 'qwen'].map((model) => ({ suite: model, added: { model } })),
      },
    },
    [100, 200],
  ],
  [
    'an axis that becomes two suites',
    { decode: { matrix: { model: ['llama', 'qwen'] } } },
    Object.fromEntries(['llama', 'qwen'].map((model) => [model, { was: { suite: 'decode', dropped: { model } } }])),
    [100, 200],
  ],
])('renaming %s keeps each baseline, on the PR and after its merge', async ([, before, after, baselines]) => {
  const repo = branch();
  await repo.main(use(repo, before), use(repo, before));
  for (const _ of ['before', 'after']) {
    expect((await repo.pr(use(repo, after, 1.5))).rows).toMatchObject(
      baselines.map((baseline) => ({ baseline, status: 'regressed' })),
    );
    await repo.main(use(repo, after));
  }
});
