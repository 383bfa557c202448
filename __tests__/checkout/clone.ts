import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { openSides } from '../../src/experiment/sides.ts';
import { describeFailure } from '../../src/model/failure.ts';
import { openJournal } from '../../src/runner/process/journal.ts';
import { CLEAN_ENV, project } from '../support/cli.ts';

const SETTINGS = ['user.name=t', 'user.email=t@example.com', 'protocol.file.allow=always'].flatMap((s) => ['-c', s]);

/** Every file under a folder, with its inode and content. Our own folder is left out. */
export const snapshot = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => !path.includes('.perf-regression') && lstatSync(join(folder, path)).isFile())
    .sort()
    .map((path) => `${path} ${lstatSync(join(folder, path)).ino} ${readFileSync(join(folder, path), 'base64')}`);

/**
 * A remote with the commits `old` and `new`, cloned to work/repo with `flags`. `before` and `after` may add to the two.
 * Commands run in its folder `sub dir`.
 */
export function cloned({ flags = [], before = () => {}, after = () => {} } = {}) {
  const p = project({ 'remote/sub dir/version': 'old', 'remote/only-old': '', 'work/keep': '' });
  const git = (cwd, ...args) =>
    execFileSync('git', [...SETTINGS, ...args], { cwd: p.path(cwd), env: CLEAN_ENV, stdio: 'pipe' })
      .toString()
      .trim();
  git('remote', 'init', '-q', '-b', 'main');
  git('remote', 'config', 'uploadpack.allowFilter', 'true');
  before({ ...p, git });
  git('remote', 'add', '.');
  git('remote', 'commit', '-qm', 'old');
  git('remote', 'branch', 'base');
  p.write({ 'remote/sub dir/version': 'new' });
  git('remote', 'mv', 'only-old', 'only-new');
  after({ ...p, git });
  git('remote', 'commit', '-qam', 'new');
  git('work', 'clone', '-q', ...flags, `file://${p.path('remote')}`, 'repo');
  const [head, old] = git('remote', 'rev-list', 'HEAD').split('\n');
  const top = p.path('work/repo');
  const said = [];
  const options = {
    workspace: join(top, 'sub dir'),
    commit: old,
    build: 'echo "$(cat version) $PERF_COMMIT $GITHUB_WORKSPACE" >> built',
    // The system's Python starts faster than a version manager's.
    env: { ...CLEAN_ENV, PATH: `/usr/bin:${CLEAN_ENV.PATH}`, GITHUB_WORKSPACE: top },
    journal: openJournal(p.path('journal')),
    log: { info: (line) => said.push(line), warn: (line) => said.push(line), output() {} },
    signal: new AbortController().signal,
  };
  const openAll = (more) => {
    const { workspace, build, share = [], run = 'true', token, buildsInWorkspace, ...shell } = { ...options, ...more };
    const config = parseConfig({ path: '', text: JSON.stringify({ build, share, suites: { s: { run } } }) }, {});
    const checkout = { directory: workspace, commit: head };
    const endLaunches = async () => {};
    return openSides({ config, head: checkout, shell, token, buildsInWorkspace, endLaunches, remaining: () => 60_000 });
  };
  /** Activates one side. If that fails, the sides are closed. */
  const attempt = async (more) => {
    const sides = openAll(more);
    const side = sides.open({ ...options, ...more }.commit);
    const failure = await sides.activate(side);
    if (!failure) return { ...side, sides, close: sides.close };
    await sides.close();
    return { failure: describeFailure(failure) };
  };
  const open = async (more) => {
    const side = await attempt(more);
    expect(side.failure).toBeUndefined();
    return side;
  };
  const beside = () => readdirSync(p.path('work')).filter((name) => name !== 'keep' && name !== 'repo');
  const expectNoTrace = () => expect([beside(), existsSync(p.path('journal'))]).toEqual([[], false]);
  /** A file of a checkout, relative to its working directory. */
  const readIn = ({ checkout }, path) => readFileSync(join(checkout.directory, path), 'utf8');
  return { ...p, git, top, head, old, said, options, openAll, attempt, open, beside, expectNoTrace, readIn };
}
