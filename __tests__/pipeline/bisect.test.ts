import { expect, test } from 'vitest';
import { repository, SERVER } from '../support/repository.ts';

const bisect = (repo, good, bad, flags = [], env = {}) =>
  repo.start(['bisect', good, bad, '--hardware', 'H100', ...flags], env);

test('two culprits are found past a commit that does not build, and the clone stays as it was', async () => {
  const repo = repository({ build: 'echo "$PERF_COMMIT" >> "$TOP/builds"; [ "$(cat side)" != broken ]' });
  const commits = [[100], [100], [120], [120, 'broken'], [120], [120], [180]].map((commit) => repo.commit(...commit));
  repo.write({ 'repo/ms': '1\n' });
  const state = () => [repo.git('status', '--short'), repo.git('for-each-ref'), repo.git('reflog')];
  const before = state();

  const { culprits, unresolved, builds, code, stderr } = await bisect(repo, commits[0], commits[6]);
  expect({ culprits, unresolved, code }, stderr).toMatchObject({
    culprits: [
      { commit: commits[2], rows: [{ baseline: 100, current: 120, method: 'paired' }] },
      { commit: commits[6], rows: [{ baseline: 120, current: 180 }] },
    ],
    unresolved: [],
    code: 0,
  });
  expect(builds.filter((commit) => commit === commits[3])).toHaveLength(1);
  expect(stderr).toMatch(/6 commits left in \w{7}\.\.\w{7}/);
  expect(state()).toEqual(before);
});

test('a culprit whose parent does not run is left as a range, with the reason', async () => {
  const repo = repository({}, { run: '[ "$(cat side)" != broken ] && ./bench.sh' });
  const [good, broken, bad] = [[100], [100, 'broken'], [130]].map((commit) => repo.commit(...commit));
  const { culprits, unresolved, code } = await bisect(repo, good, bad);
  const reason = expect.stringMatching(`^\`${broken.slice(0, 7)}\` could not be measured: .*exit`);
  expect({ culprits, unresolved, code }).toEqual({
    culprits: [],
    unresolved: [{ from: good, to: bad, reason }],
    code: 1,
  });

  expect((await bisect(repo, broken, bad)).unresolved[0].reason).toContain('Both ends have to run');
  expect(await bisect(repo, bad, good)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('older, faster commit first'),
  });
});

test('a commit that was reverted is not blamed, and ends that do not differ blame nobody', async () => {
  const repo = repository({});
  const [good, reverted] = [repo.commit(100), repo.commit(130)];
  repo.git('commit', '-q', '--allow-empty', '-m', 'Other work');
  repo.git('revert', '--no-edit', reverted);
  const same = await bisect(repo, good, 'HEAD');
  expect(same).toMatchObject({
    culprits: [],
    unresolved: [{ reason: expect.stringContaining('do not differ') }],
    code: 0,
  });

  const bad = repo.commit(130);
  expect((await bisect(repo, good, bad)).culprits.map(({ commit }) => commit)).toEqual([bad]);
});

/** Each entry is a commit: the times of the cases `a`, `b` and `c`, and its side. A time may use `n`, the launch's number. */
function threeCases(history, top = {}) {
  const run = `echo "case-$MATRIX_MODEL" | tee -a "$TOP/order" >> launches; n=$(grep -c "case-$MATRIX_MODEL" launches)
    echo "{\\"ttft_ms\\": $(($(cat "ms-$MATRIX_MODEL")))}"`;
  const repo = repository(top, { run, matrix: { model: ['a', 'b', 'c'] } });
  const commits = history.map(([a, b, c, side]) => {
    repo.write({ 'repo/ms-a': `${a}`, 'repo/ms-b': `${b}`, 'repo/ms-c': `${c}` });
    return repo.commit(0, side);
  });
  return { repo, commits };
}

test('each slower case gets its own culprit, and a case that is not slower is launched only on the ends', async () => {
  const { repo, commits } = threeCases([
    [100, 100, 100],
    [100, 120, 100],
    [150, 120, 100],
  ]);
  const { culprits, order } = await bisect(repo, commits[0], commits[2]);
  expect(culprits).toMatchObject([
    { commit: commits[1], rows: [{ params: { model: 'b' } }] },
    { commit: commits[2], rows: [{ params: { model: 'a' } }] },
  ]);
  expect(order.match(/case-c/g)).toHaveLength(4);
});

test('two series of one case get a culprit each', async () => {
  const repo = repository({}, { run: 'echo "{\\"ttft_ms\\": $(cat ms), \\"tpot_ms\\": $(cat side)}"' });
  const commits = [
    [100, 100],
    [100, 110],
    [200, 110],
  ].map((commit) => repo.commit(...commit));
  expect((await bisect(repo, commits[0], commits[2])).culprits).toMatchObject([
    { commit: commits[1], rows: [{ metric: 'tpot_ms' }] },
    { commit: commits[2], rows: [{ metric: 'ttft_ms' }] },
  ]);
});

test('among 8 commits, each is built at most once, and the cases of a server share its starts', async () => {
  const suite = { server: SERVER, matrix: { batch: [1, 8] }, run: 'MATRIX_BATCH= ./bench.sh' };
  const repo = repository(undefined, suite);
  const commits = Array.from({ length: 9 }, (_, index) => repo.commit(index < 3 ? 100 : 125));
  const { culprits, builds } = await bisect(repo, commits[0], commits[8]);
  expect(culprits).toMatchObject([{ commit: commits[3], rows: [{ current: 125 }, { current: 125 }] }]);
  expect(builds).toEqual([8, 0, 4, 2, 3].map((index) => commits[index]));
  expect(repo.read('starts').length).toBeLessThanOrEqual(24);
});

test('a range that stays open hides no culprit of another case, and is searched once for all that it explains', async () => {
  const history = [
    [100, 100, 100],
    [100, 120, 100],
    [100, 120, 100, 'broken'],
    [200, 120, 150],
  ];
  const { repo, commits } = threeCases(history, { build: '[ "$(cat side)" != broken ]' });
  const { culprits, unresolved, stderr } = await bisect(repo, commits[0], commits[3]);
  expect({ culprits, unresolved }, stderr).toMatchObject({
    culprits: [{ commit: commits[1], rows: [{ params: { model: 'b' } }] }],
    unresolved: [{ from: commits[1], to: commits[3] }],
  });
  expect(stderr).not.toContain('Bisecting decode model=c');
});

test('nor does a case that is too noisy to confirm', async () => {
  const noisy = 'n % 2 ? 400 : 95';
  const { repo, commits } = threeCases(
    [
      [100, 100, 100],
      [noisy, 120, 100],
    ],
    { 'max-pairs': 6 },
  );
  expect(await bisect(repo, ...commits)).toMatchObject({
    culprits: [{ commit: commits[1], rows: [{ params: { model: 'b' } }] }],
    unresolved: [{ reason: expect.stringMatching(/^`decode model=a` looks slower.*could not confirm/) }],
  });
});

test('a search that is cancelled gives the narrowed range and the cases that it left, and can be continued', async () => {
  const history = [
    [100, 100, 100],
    [100, 120, 100],
    [100, 120, 100],
    [150, 120, 100, 'last'],
    [150, 120, 100],
  ];
  const build = '[ "$(cat side)" != "$STALL_AT" ] || { echo stalled; sleep 60; }';
  const { repo, commits } = threeCases(history, { build });
  const args = ['bisect', commits[0], commits[4], '--config', 'perf.yml', '--hardware', 'H100'];
  const first = repo.startIn('repo', args, { TOP: repo.dir, STALL_AT: 'last' });
  first.child.stderr.on('data', (text) => text.includes('stalled') && first.child.kill('SIGINT'));
  const { stdout } = await first.done;
  expect(stdout).toMatch(/were not searched: `decode model=b`\.\n/);

  const [, printed] = /To continue: perf-regression (.*)/.exec(stdout);
  expect(printed).toContain(`${commits[2]} ${commits[4]}`);
  const second = await repo.startIn('repo', printed.split(' '), { TOP: repo.dir }).done;
  expect(second.stdout).toContain(`Culprit: ${commits[3]}`);
});

test('a shallow clone is searched from a commit that it lacks, and a merge is blamed as a whole', async () => {
  const repo = repository({});
  const good = repo.commit(100);
  repo.git('checkout', '-q', '-b', 'feature');
  repo.commit(130);
  repo.git('checkout', '-q', '-');
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'feature');
  const merge = repo.git('rev-parse', 'HEAD');
  repo.commit(130);
  repo.git('clone', '-q', '--depth=1', `file://${repo.path('repo')}`, '../shallow');
  for (const ref of ['HEAD~2', good.slice(0, 7)]) {
    const args = ['bisect', ref, 'HEAD', '--config', 'perf.yml', '--hardware', 'H100'];
    const { stdout, stderr } = await repo.startIn('shallow', args, { TOP: repo.dir }).done;
    expect(stdout, stderr).toContain(`Culprit: ${merge}`);
  }
  expect(repo.git('-C', '../shallow', 'rev-list', '--all', '--count')).toBe('1');
});

test('each culprit has the causes that `ab` gives, and its own profiles, though all builds share one install', async () => {
  const repo = repository(
    { build: 'git show "$PERF_COMMIT:ms" > "$INSTALLED"', environment: 'echo "kernels==0.$(cat "$INSTALLED")"' },
    {
      run: 'echo "Using v$(cat "$INSTALLED")" >&2; ./bench.sh',
      facts: { attention: 'Using (\\w+)' },
      profile: 'echo "main;attend $(cat "$INSTALLED")" > "$PERF_PROFILE_DIR/cpu.folded"',
    },
  );
  repo.write({ installed: '' });
  const env = { INSTALLED: repo.path('installed') };
  const commits = [100, 200, 400, 800].map((ms) => repo.commit(ms));
  const { culprits, stderr } = await bisect(repo, commits[0], commits[3], [], env);
  expect(
    culprits.map(({ commit }) => commit),
    stderr,
  ).toEqual(commits.slice(1));
  const kept = culprits.map(({ causes }) => repo.read(`repo/${causes[0].profiles.folder}/head/cpu.folded`));
  expect(kept).toEqual([200, 400, 800].map((ms) => `main;attend ${ms}\n`));
  expect(stderr).toContain('Run your own build again');

  const { lines } = culprits[0].causes[0];
  expect(lines.slice(0, 3)).toEqual([
    '`kernels` 0.100 → 0.200',
    '`attention` `v100` → `v200`',
    '`attend`: 100 → 200 samples.',
  ]);
  expect((await repo.start(['ab', commits[0], commits[1]], env)).causes[0].lines).toEqual(lines);
});

test('at the end of its time it prints the command that goes on', async () => {
  const repo = repository({ build: 'sleep 30' });
  const [good, bad] = [repo.commit(100), repo.commit(130)];
  const args = ['bisect', good, bad, '--config', 'perf.yml', '--hardware', 'H100', '--budget', '1s'];
  const { stdout, code } = await repo.startIn('repo', args).done;
  expect(stdout).toContain(`was spent.\nTo continue: perf-regression ${args.join(' ')}\n`);
  expect(code).toBe(1);
});
