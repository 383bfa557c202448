import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../support/cli.ts';
import { COUNTING_CONFTEST, PYTEST_BIN } from '../support/pytest-suite.ts';
import { repository } from '../support/repository.ts';

const PATH = `${PYTEST_BIN}:${process.env.PATH}`;
const LISTED = '@"$PERF_BENCHMARKS" --junitxml "$PERF_OUTPUT"';
const SLOW = 'tests/perf/test_engine.py::TestDecode::test_step[8-a b::c <&> é]';

const TESTS = `import os, pathlib, pytest
MS = int((pathlib.Path(__file__).parents[2] / "ms").read_text())
BREAK = os.environ.get("BREAK")

class TestDecode:
    @pytest.mark.xdist_group("gpu0")
    @pytest.mark.parametrize("batch,prompt", [(1, "plain"), (8, "plain"), (8, "a b::c <&> é")])
    def test_step(self, batch, prompt, record_property):
        record_property("ttft_ms", MS if batch == 8 and prompt != "plain" else 1000)

def test_prefill(record_property):
    record_property("tok_s", 500)
    if BREAK == "die":
        os._exit(1)
    if BREAK == "interrupt":
        pytest.exit("no device", returncode=2)
    assert BREAK != "fail", "wrong tokens"

def test_plain():
    pass

@pytest.mark.skip(reason="needs 8 GPUs")
def test_large():
    pass
`;

const FILES = {
  'repo/tests/perf/test_engine.py': TESTS,
  'repo/conftest.py': COUNTING_CONFTEST,
  'repo/pytest.ini': '[pytest]\ndisable_test_id_escaping_and_forfeit_all_rights_to_community_support = true\n',
  'repo/.gitignore': '__pycache__\n',
  'rank1/executions': '',
};

async function recorded(run) {
  const repo = repository({ pairing: 'auto' }, { run });
  repo.write(FILES);
  repo.commit(1000);
  await repo.run(['--save'], { PATH });
  repo.git('checkout', '-q', '-b', 'pull');
  repo.write({ executions: '' });
  return repo;
}

const named = ({ rows }, wanted) => rows.filter(({ status }) => status === wanted).map(({ benchmark }) => benchmark);

test.each([
  ['alone', `pytest ${LISTED}`],
  ['under xdist', `pytest -n 2 ${LISTED}`],
  ['with the family xunit1', `pytest -o junit_family=xunit1 ${LISTED}`],
  ['where only rank 0 writes', `TOP="$TOP/rank1" pytest @"$PERF_BENCHMARKS" & pytest ${LISTED}; wait`],
])('%s, only the slower test is run again, and is red', async (_, run) => {
  const repo = await recorded(run);
  repo.commit(1200);
  const report = await repo.run([], { PATH });
  expect([report.verdict, named(report, 'regressed'), named(report, 'missing')]).toEqual(['regressed', [SLOW], []]);
  expect(report.notes).toContain('test_large');
  expect(new Set(repo.read('executions').trim().split('\n').slice(5))).toEqual(new Set([SLOW]));
});

test("xdist's groups are no part of a test's name", async () => {
  const repo = await recorded(`pytest -n 2 --dist loadgroup ${LISTED}`);
  repo.commit(1200);
  expect(named(await repo.run([], { PATH }), 'regressed')).toEqual([SLOW]);
});

test('a failed test fails alone, and a session that ends early fails its case', async () => {
  const repo = await recorded(`pytest ${LISTED}`);
  repo.commit(1000);
  const failed = await repo.run([], { PATH, BREAK: 'fail' });
  expect([failed.verdict, named(failed, 'failed'), named(failed, 'unchanged').length]).toEqual([
    'error',
    ['tests/perf/test_engine.py::test_prefill'],
    3,
  ]);
  for (const BREAK of ['die', 'interrupt']) {
    const died = await repo.run([], { PATH, BREAK });
    expect([died.verdict, died.rows.map(({ benchmark, status }) => [benchmark, status])]).toEqual([
      'error',
      [['', 'failed']],
    ]);
  }
});

test("pytest-benchmark's names are node ids too, and its `extra_info` is read", async () => {
  const folder = project({
    'test_a.py': 'def test_sum(benchmark):\n    benchmark.extra_info["tok_s"] = 9\n    benchmark.pedantic(int)\n',
  });
  execFileSync('pytest', ['--benchmark-json', 'a.json'], { cwd: folder.dir, env: { PATH } });
  expect((await folder.json(['read', 'a.json'])).json).toContainEqual(
    expect.objectContaining({ benchmark: 'test_a.py::test_sum', metric: 'tok_s', value: 9, better: 'higher' }),
  );
});

test('the config that `init` writes builds and measures as it stands', async () => {
  const repo = repository();
  repo.write({ ...FILES, 'repo/.gitignore': '__pycache__\n.venv\n' });
  repo.commit(1000);
  expect((await repo.startIn('repo', ['init']).done).stdout).toContain('pytest project');
  const { build } = parse(repo.read('repo/.github/perf-regression.yml'));
  // With these packages in sight, pip needs no network.
  const venv = 'python -m venv --system-site-packages .venv';
  execFileSync('bash', ['-ec', `${venv}\n${build}`], { cwd: repo.path('repo'), env: { PATH, PIP_NO_INDEX: '1' } });
  const { stdout } = await repo.startIn('repo', ['run', '--json'], { TOP: repo.dir }).done;
  expect(named(JSON.parse(stdout), 'new')).toContain(SLOW);
});
