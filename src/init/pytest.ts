import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { shellWord } from '../runner/environment.ts';

const CONFIGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const TESTS = ['**/test_*.py', '**/*_test.py', '**/conftest.py'];

/** A pytest project's command, and whether any of its tests records a figure yet. Undefined for another project. */
export function pytestSuite(directory: string): { run: string; records: boolean } | undefined {
  const read = (path: string): string => readFileSync(join(directory, path), 'utf8');
  const tests = globSync(TESTS, {
    cwd: directory,
    deep: 4,
    ignore: ['**/{node_modules,site-packages,third_party}/**'],
  });
  const configured = CONFIGS.some(
    (name) => existsSync(join(directory, name)) && /^\[(tool[.:])?pytest/m.test(read(name)),
  );
  if (!configured && tests.length === 0) return undefined;
  const folders = [...new Set(tests.filter((path) => read(path).includes('record_property')).map(dirname))].sort();
  // A folder that is given as an argument would run whole, also when only some of its tests are asked for.
  const paths =
    folders.length > 0 && !folders.includes('.') ? ` -o ${shellWord(`testpaths=${folders.join(' ')}`)}` : '';
  return { run: `pytest${paths} @"$PERF_BENCHMARKS" --junitxml "$PERF_OUTPUT"`, records: folders.length > 0 };
}
