import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedFiles } from '../../src/github/changes.ts';
import { runToAwait } from '../../src/github/measuring-lock.ts';
import { isRunning } from '../../src/github/other-runs.ts';

test.for([
  // This run has the id 2.
  ['label', 'none', 'push', 1, 'running', true],
  ['label', 'none', 'push', 3, 'running', true],
  ['label', 'none', 'push', 1, 'queued', false],
  ['label', 'none', 'push', 1, 'queued, and this is hosted', true],
  ['label', 'some', 'push', 1, 'running', false],
  ['label', 'none', 'label', 1, 'running', true],
  ['label', 'none', 'label', 3, 'running', false],
  ['label', 'all', 'label', 1, 'running', false],
  ['label', 'all', 'measuring', 3, 'running', true],
  ['push', 'none', 'measuring', 3, 'running', true],
  ['push', 'none', 'label', 1, 'running', false],
  ['push', 'none', 'push', 1, 'running', false],
  ['measuring', 'some', 'label', 1, 'running', false],
])('a %s run with results: %s; a %s run of id %i that is %s; waits: %s', ([role, results, other, id, state, waits]) => {
  const own = { id: 2, role, results, mayWaitForQueued: state.includes('hosted') };
  expect(!!runToAwait(own, [{ id, role: other, running: state === 'running' }])).toBe(waits);
});

test('however many runs there are, one of them does not wait', () => {
  const roles = fc.array(fc.constantFrom('push', 'label'), { minLength: 1, maxLength: 5 });
  const property = fc.property(roles, fc.nat(9), fc.constantFrom('none', 'some', 'all'), (given, measures, results) => {
    // Only a label's run that no longer waits can begin to measure, and a push's run then waits for it.
    const runs = given.map((role, id) => ({ id, role: id === measures ? 'measuring' : role, running: true }));
    const free = runs.filter(
      (run) =>
        run.role === 'measuring' || !runToAwait({ ...run, results, mayWaitForQueued: true }, runs.toSpliced(run.id, 1)),
    );
    expect(free).not.toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test.for([
  ['in_progress', { lint: 'in_progress', gpu: 'queued' }, 'gpu', false],
  ['in_progress', { lint: 'in_progress' }, 'gpu', false],
  ['queued', { lint: 'queued', gpu: 'in_progress' }, 'gpu', true],
  ['in_progress', { lint: 'in_progress', gpu: 'completed' }, 'gpu', false],
  ['in_progress', { one: 'in_progress', two: 'queued' }, undefined, false],
  ['in_progress', { one: 'in_progress', two: 'completed' }, undefined, true],
  ['in_progress', {}, undefined, true],
  ['queued', {}, undefined, false],
])('a run that is %s with the jobs %j has a runner for %s: %s', ([status, byName, name, running]) => {
  const jobs = Object.entries(byName).map(([name, status]) => ({ name, status }));
  expect(isRunning(status, jobs, name)).toBe(running);
});

test.for([
  ['a PR', 2999, true],
  ['a PR', 3000, false],
  ['a PR that has moved on', 299, true],
  ['a PR that has moved on', 300, false],
  ['a merge group', 300, false],
])('the list of %s with %i files is whole: %s', async ([kind, length, whole]) => {
  const files = Array.from({ length }, (_, index) => ({ filename: String(index) }));
  const repos = {
    compareCommitsWithBasehead: async () => ({ data: { merge_base_commit: { sha: 'c' }, files: files.slice(0, 300) } }),
  };
  const api = { octokit: { paginate: async () => files, rest: { pulls: {}, repos } } };
  const payload = kind === 'a merge group' ? { merge_group: {} } : { pull_request: { base: {}, head: { sha: 'a' } } };
  const listed = await changedFiles(api, { payload }, { head: { sha: kind === 'a PR' ? 'a' : 'b' } }).catch(() => []);
  expect(listed).toHaveLength(whole ? length : 0);
});
