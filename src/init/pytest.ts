import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { shellWord } from '../runner/environment.ts';
import { pipArguments, VENV } from './build.ts';

const CONFIGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const TESTS = ['**/test_*.py', '**/*_test.py', '**/conftest.py'];
const OTHERS_CODE = 'node_modules,site-packages,third_party';

/** The first release that reads arguments from a file. */
const PYTEST = 'pytest>=8.2';

export interface PytestSuite {
  build: string[];
  run: string;
  /** Whether any of its tests records a figure yet. */
  records: boolean;
}

/** Undefined for a project that has no pytest suite. */
export function pytestSuite(directory: string): PytestSuite | undefined {
  const has = (path: string): boolean => existsSync(join(directory, path));
  const read = (path: string): string => readFileSync(join(directory, path), 'utf8');
  const tests = globSync(TESTS, { cwd: directory, deep: 4, ignore: `**/{${OTHERS_CODE}}/**` });
  if (tests.length === 0 && !CONFIGS.some((name) => has(name) && /^\[(tool[.:])?pytest/m.test(read(name))))
    return undefined;
  const folders = [...new Set(tests.filter((path) => read(path).includes('record_property')).map(dirname))].sort();
  // A folder that is given as an argument would run whole, also when only some of its tests are asked for.
  const paths =
    folders.length > 0 && !folders.includes('.') ? ` -o ${shellWord(`testpaths=${folders.join(' ')}`)}` : '';
  // A `pyproject.toml` may hold nothing but the settings of tools.
  const installable = (path: string): boolean =>
    has(path) && (path !== 'pyproject.toml' || /^\[(project|build-system)\]/m.test(read(path)));
  return {
    build: [VENV, ['.venv/bin/pip install', ...pipArguments(installable), shellWord(PYTEST)].join(' ')],
    run: `.venv/bin/python -m pytest${paths} @"$PERF_BENCHMARKS" -o junit_family=xunit1 --junitxml "$PERF_OUTPUT"`,
    records: folders.length > 0,
  };
}
