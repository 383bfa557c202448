import { describe, expect, test } from 'vitest';
import { repository } from '../support/repository.ts';

/**
 * Runs the listed benchmarks, and logs its side and their names. Each line of the commit's `times` has a name, its time in
 * a whole session, and its time alone. `fail` ends the command, and `none` gives no result. The file `$TOP/spike` makes
 * `c` slow in one launch.
 */
const SESSION = `#!/bin/bash
list=$(cat "$PERF_BENCHMARKS"); [ ! -e deaf ] || list=
ran=
while read -r name whole alone; do
  [ -z "$list" ] || grep -qx $name <<< "$list" || continue
  ms=$whole; [ -z "$list" ] || ms=\${alone:-$whole}
  [ $name != c ] || ! rm "$TOP/spike" 2>/dev/null || ms=$(( ms * 2 ))
  ran=$ran$name
  case $ms in fail) status=4;; none) ;; *) echo "{\\"benchmark\\": \\"$name\\", \\"ttft_ms\\": $ms}";; esac
done < times
echo "$(cat side):$ran" >> "$TOP/seeds"
exit \${status:-0}
`;

/** Records main with `b` as given, and gates a PR with another `b`. */
async function gate(top, onMain, onPull, { main = {}, pull = {}, suite = {} } = {}) {
  const repo = repository(top, { run: './session.sh @"$PERF_BENCHMARKS"', ...suite });
  const commit = (b, side, files) => {
    repo.write({ 'repo/session.sh': SESSION, 'repo/times': `a 1000\n${b}\nc 1000\n`, ...files });
    return repo.commit(0, side);
  };
  commit(onMain, 'A', main);
  await repo.run(['--save']);
  repo.git('checkout', '-q', '-b', 'pull');
  repo.git('rm', '-q', '--ignore-unmatch', 'deaf');
  commit(onPull, 'B', pull);
  const result = await repo.run();
  const statuses = Object.fromEntries(result.rows.map(({ benchmark, status }) => [benchmark, status]));
  return { ...result, repo, statuses, launches: result.seeds };
}

const RED = { a: 'unchanged', b: 'regressed', c: 'unchanged' };

describe.each([
  ['beside the base', { pairing: 'auto' }],
  ['by the history', { pairing: 'never' }],
])('%s', (_, top) => {
  test('after the first launch only the slow benchmark runs, and no other is missing', async () => {
    const { statuses, launches } = await gate(top, 'b 1000', 'b 1200');
    expect(statuses).toEqual(RED);
    expect(launches[0]).toBe('B:abc');
    expect(new Set(launches.slice(1).map((launch) => launch.slice(2)))).toEqual(new Set(['b']));
  });

  test.each([
    ['is faster alone', 'b 1000 830', 'b 1200 1000'],
    ['is slower only in its session', 'b 1000', 'b 1200 1000'],
    ['has a cold start that hides the change', 'b 1000 9000', 'b 1200 9200'],
    ['fails alone', 'b 1000 fail', 'b 1200 fail'],
    ['gives nothing alone', 'b 1000 none', 'b 1200 none'],
  ])('a slowdown is red where the benchmark %s', async (_, onMain, onPull) => {
    const { statuses, notes } = await gate(top, onMain, onPull);
    expect(statuses).toEqual(RED);
    expect(notes).not.toContain('Flaky');
  });

  test('one slow launch is not confirmed by a benchmark that is slower alone', async () => {
    const times = { 'repo/times': 'a 1000\nb 1000\nc 1000 3000\n' };
    const { verdict } = await gate(top, '', '', { main: times, pull: { ...times, spike: '' } });
    expect(verdict).toBe('passed');
  });
});

const PAIRED = { pairing: 'auto' };

test('both sides of a pair run the same benchmarks, though the base ignores the list', async () => {
  const { statuses, rows, launches } = await gate(PAIRED, 'b 1000', 'b 1200 5000', { main: { 'repo/deaf': '' } });
  expect(statuses).toEqual(RED);
  expect(rows.find(({ benchmark }) => benchmark === 'b')).toMatchObject({ method: 'paired', current: 1200 });
  expect(launches.slice(-2).sort()).toEqual(['A:abc', 'B:abc']);
});

test('the base is not asked for a benchmark that the PR adds', async () => {
  const { statuses, launches } = await gate(PAIRED, 'b 1000', 'b 1000\nd 1000');
  expect([statuses.d, launches]).toEqual(['new', ['B:abdc', 'A:abc']]);
});

test('a renamed benchmark is suggested, and with `was` it is paired with its former self', async () => {
  const { repo, statuses, notes } = await gate(PAIRED, 'b 1000', 'bb 1200');
  expect(statuses).toMatchObject({ b: 'missing', bb: 'new' });
  const was = JSON.parse(/`was: (.*?)`/.exec(notes)[1]);
  const config = JSON.parse(repo.read('repo/perf.yml'));
  repo.write({ 'repo/perf.yml': { ...config, suites: { decode: { ...config.suites.decode, was } } } });
  const { rows } = await repo.run();
  expect(rows.map(({ benchmark, status, method }) => `${benchmark} ${status} ${method}`).sort()).toEqual([
    expect.stringMatching(/^a unchanged/),
    'bb regressed paired',
    expect.stringMatching(/^c unchanged/),
  ]);
});

test('main records the time that a benchmark has in its session', async () => {
  const { repo } = await gate(PAIRED, 'b 1000 500', 'b 1300 650');
  await repo.run(['--save']);
  repo.commit(0);
  const { rows, seeds } = await repo.run();
  expect(rows.find(({ benchmark }) => benchmark === 'b')).toMatchObject({ status: 'unchanged', baseline: 1300 });
  expect(seeds.filter((launch) => launch.startsWith('B:')).length).toBe(seeds.length);
});

test('a launch keeps the names that the history has, when a row is added', async () => {
  const repo = repository({ pairing: 'never' }, { run: 'cat rows' });
  repo.write({ 'repo/rows': '{"kernel": "paged", "ttft_ms": 10}\n' });
  repo.commit(0);
  await repo.run(['--save']);
  repo.write({ 'repo/rows': '{"kernel": "paged", "ttft_ms": 30}\n{"kernel": "dense", "ttft_ms": 10}\n' });
  expect((await repo.run()).rows.map(({ status }) => status).sort()).toEqual(['new', 'regressed']);
});
