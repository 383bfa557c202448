import { expect, test } from 'vitest';
import { repository } from '../support/repository.ts';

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

test('each slower case gets its own culprit, and a case that is not slower is launched only on the ends', async () => {
  const run = 'echo "$MATRIX_MODEL" >> "$TOP/order"; echo "{\\"ttft_ms\\": $(cat "ms-$MATRIX_MODEL")}"';
  const repo = repository({}, { run, matrix: { model: ['a', 'b', 'steady'] } });
  const commit = (a, b) => {
    repo.write({ 'repo/ms-a': `${a}`, 'repo/ms-b': `${b}`, 'repo/ms-steady': '100' });
    return repo.commit(0);
  };
  const commits = [commit(100, 100), commit(100, 120), commit(150, 120)];
  const { culprits, order } = await bisect(repo, commits[0], commits[2]);
  expect(culprits).toMatchObject([
    { commit: commits[1], rows: [{ params: { model: 'b' } }] },
    { commit: commits[2], rows: [{ params: { model: 'a' } }] },
  ]);
  expect(order.match(/steady/g)).toHaveLength(5);
});

test('a build that installs the commit in one shared place still tells the sides apart', async () => {
  const repo = repository({ build: 'git show "$PERF_COMMIT:ms" > "$INSTALLED"' });
  const commits = [100, 130, 130].map((ms) => repo.commit(ms));
  const { culprits, stderr } = await bisect(repo, commits[0], commits[2], [], { INSTALLED: repo.path('installed') });
  expect(culprits, stderr).toMatchObject([{ commit: commits[1] }]);
});

test('at the end of its time it prints the command that goes on', async () => {
  const repo = repository({ build: 'sleep 30' });
  const [good, bad] = [repo.commit(100), repo.commit(130)];
  const args = ['bisect', good, bad, '--config', 'perf.yml', '--hardware', 'H100', '--budget', '1s'];
  const { stdout, code } = await repo.startIn('repo', args).done;
  expect(stdout).toContain(`was spent.\nTo continue: perf-regression ${args.join(' ')}\n`);
  expect(code).toBe(1);
});
