// Gates a real pytest suite of 40 timed tests, and counts how often a test is executed, for PRs that make one of them
// 20% slower and for clean ones. Arguments: the number of PRs of each kind, and the dist/cli.js of release 1.1.0.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import { COUNTING_CONFTEST, PYTEST_BIN } from '../__tests__/support/pytest-suite.ts';
import { median } from '../src/model/numbers.ts';
import type { Report } from '../src/model/report.ts';

const PULLS = Number(process.argv[2] ?? 5);
const RELEASE = process.argv[3];
const MAIN_RUNS = 6;

/** Each test times five waits of 4 ms, as for a kernel, and records their median. */
const tests = (slow: number): string => `import statistics, time, pytest

@pytest.mark.parametrize("layer", range(40))
def test_layer(layer, record_property):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        time.sleep(0.0048 if layer == ${slow} else 0.004)
        times.append((time.perf_counter() - start) * 1000)
    record_property("latency_ms", statistics.median(times))
`;

/** Release 1.1.0 does not read JUnit XML. */
const CONVERTER = `import json, sys, xml.etree.ElementTree as tree
for test in tree.parse(sys.argv[1]).iter("testcase"):
    print(json.dumps({"benchmark": test.get("name"), "latency_ms": float(test.find(".//property").get("value"))}))
`;

const PYTEST = 'pytest -q -p no:benchmark -p no:cacheprovider';
const LISTED = '@"$PERF_BENCHMARKS" --junitxml "$PERF_OUTPUT"';
const CONVERTED = `${PYTEST} --junitxml report.xml && python convert.py report.xml > "$PERF_OUTPUT"`;
const CLI = resolve('dist/cli.js');
const GATES = [
  { name: 'pytest', cli: CLI, run: `${PYTEST} ${LISTED}` },
  { name: 'pytest -n 2', cli: CLI, run: `${PYTEST} -n 2 ${LISTED}` },
  ...(RELEASE ? [{ name: 'Release 1.1.0, with a converter', cli: resolve(RELEASE), run: CONVERTED }] : []),
].filter(({ name }) => name.endsWith(process.env.GATE ?? ''));

function measure({ name, cli, run }: (typeof GATES)[number], top: string): string[][] {
  const cwd = join(top, 'repo');
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args], { cwd });
  const write = (path: string, text: string): void => writeFileSync(join(cwd, path), text);

  function commitAndRun(slow: number, ...flags: string[]): { verdict: string; red: string[]; executions: number } {
    write('test_layers.py', tests(slow));
    write('../executions', '');
    git('add', '.');
    git('commit', '--quiet', '--allow-empty', '--message', 'A change');
    const env = { ...process.env, TOP: top, PATH: `${PYTEST_BIN}:${process.env.PATH}` };
    const args = [cli, 'run', '--config', 'perf.yml', '--store', '../store', '--json', ...flags];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
    if (!stdout) throw new Error(stderr);
    const { verdict, rows }: Report = JSON.parse(stdout);
    const red = rows.filter(({ status }) => status === 'regressed').map(({ benchmark }) => benchmark);
    return { verdict, red, executions: readFileSync(join(top, 'executions'), 'utf8').split('\n').length - 1 };
  }

  mkdirSync(cwd);
  git('init', '--quiet', '--initial-branch=main');
  write('perf.yml', JSON.stringify({ pairing: 'auto', suites: { layers: { run } } }));
  write('conftest.py', COUNTING_CONFTEST);
  write('convert.py', CONVERTER);
  write('.gitignore', '__pycache__\nreport.xml\n');
  for (let index = 0; index < MAIN_RUNS; index++) commitAndRun(-1, '--save');
  return [true, false].map((slower) => {
    const outcomes = Array.from({ length: PULLS }, (_, pull) => {
      git('checkout', '--quiet', '-B', 'pull', 'main');
      const slow = slower ? (7 * pull + 3) % 40 : -1;
      const { verdict, red, executions } = commitAndRun(slow);
      const right = slower ? red.length === 1 && red[0]?.endsWith(`[${slow}]`) : verdict === 'passed';
      return { right, executions };
    });
    const counts = outcomes.map(({ executions }) => executions);
    const right = `${outcomes.filter((one) => one.right).length} of ${PULLS}`;
    return [name, slower ? 'one test 20% slower' : 'clean', right, String(median(counts)), counts.join(', ')];
  });
}

const rows = GATES.flatMap((gate) => {
  const top = mkdtempSync(join(tmpdir(), 'perf-bench-'));
  try {
    return measure(gate, top);
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
});
console.log(markdownTable([['Gate', 'PR', 'Right verdict', 'Median test executions', 'Each PR'], ...rows]));
