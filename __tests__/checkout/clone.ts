import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openCheckout } from '../../src/checkout/checkout.ts';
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
    timeout: 60_000,
    // The system's Python starts faster than a version manager's.
    env: { ...CLEAN_ENV, PATH: `/usr/bin:${CLEAN_ENV.PATH}`, GITHUB_WORKSPACE: top },
    deviceSet: { env: {} },
    journal: openJournal(p.path('journal')),
    log: { info: (line) => said.push(line), warn: (line) => said.push(line), output() {} },
    signal: new AbortController().signal,
  };
  const attempt = (more) => openCheckout({ ...options, ...more });
  const open = async (more) => {
    const side = await attempt(more);
    expect(side.failure).toBeUndefined();
    return side;
  };
  const beside = () => readdirSync(p.path('work')).filter((name) => name !== 'keep' && name !== 'repo');
  const expectNoTrace = () => expect([beside(), existsSync(p.path('journal'))]).toEqual([[], false]);
  /** A file of a checkout, relative to its working directory. */
  const readIn = ({ checkout }, path) => readFileSync(join(checkout.directory, path), 'utf8');
  return { ...p, git, top, head, old, said, options, attempt, open, beside, expectNoTrace, readIn };
}
