import { expect, test } from 'vitest';
import { namedFiles } from '../../src/runner/named-files.ts';
import { benchmarkEdits } from '../../src/warnings/config-diff.ts';
import { project } from '../support/cli.ts';
import { repository } from '../support/repository.ts';

const FILES = [
  'bench.py',
  'engine/model.py',
  'tools/time.py',
  'tools/bench.py',
  'tests/perf/test_a.py',
  'loads/8.yml',
  'my tools/a b.py',
];

test.for([
  ['python bench.py --batch 8', ['bench.py']],
  ['python3 -u "./tools/time.py" >out', ['tools/time.py']],
  ['python -m tools.time --source engine', ['tools/time.py']],
  ['cd tools && python time.py', ['tools/time.py']],
  ['python "$PWD/bench.py" --load=loads/$MATRIX_BATCH.yml', ['bench.py', 'loads/8.yml']],
  ['python $GITHUB_WORKSPACE/$SCRIPT', ['tools/time.py']],
  ['python "my tools/a b.py"', ['my tools/a b.py']],
  ["sh -c 'python bench.py'", ['bench.py']],
  ['pytest tests/perf', ['tests/perf/test_a.py']],
  ['pytest tests/perf/test_a.py::test_one', ['tests/perf/test_a.py']],
  ['load loads/*.yml', ['loads/8.yml']],
  ['python bench*', ['bench.py']],
  ['echo $((a * b)) $((bench* 2)); (( n *= 2 ))', []],
  ["expr 2 \\* 3; python -c 'print(b*y, 2 ** 3)'; case $A in *) ;; esac", []],
  ['cd engine; /bin/sh -c "vllm bench serve ."', []],
  [`ask ${'x'.repeat(5000)} bench.py/x`, []],
])('command %#', ([run, edited]) => {
  const { dir } = project(Object.fromEntries(FILES.map((path) => [path, 'text'])));
  const cases = [{ suite: { run, env: { SCRIPT: 'tools/time.py' } }, params: { batch: 8 } }];
  for (const folder of ['', 'sub/']) {
    const named = namedFiles(cases, dir, folder, { GITHUB_WORKSPACE: dir });
    expect(FILES.filter((path) => benchmarkEdits(named, [folder + path]).length > 0)).toEqual(edited);
  }
});

test('a local run names an edit to the benchmark since its baseline', async () => {
  const repo = repository({});
  repo.commit(100);
  await repo.run(['--save']);
  repo.write({ 'repo/bench.sh': `${repo.read('repo/bench.sh')}# No prefill\n` });
  repo.commit(50);
  expect((await repo.run()).notes).toMatch(/edits the benchmark that judges it: `bench.sh`\./);
});
