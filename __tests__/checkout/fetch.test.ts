import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commitLine, git, headCommit, resolveCommit, tokenSettings } from '../../src/checkout/git.ts';
import { cloned, snapshot } from './clone.ts';

test('commits are read from git, and are empty outside it', () => {
  const p = cloned();
  expect([headCommit(p.top), commitLine(p.options.workspace)]).toEqual([p.head, [p.head, p.old]]);
  expect([headCommit(p.dir), commitLine(p.dir)]).toEqual(['', []]);
});

test('a git command that fails throws, and is not read as empty output', () => {
  expect(() => git(cloned().top, 'diff', 'f'.repeat(40))).toThrow(/`git diff f+` failed in .*bad object/);
});

test.runIf(process.getuid() === 0)("another user's clone is read and checked out, as in a container", async () => {
  const p = cloned();
  for (const path of [p.top, join(p.top, '.git')]) chownSync(path, 1234, 1234);
  expect(() => p.git('work/repo', 'status')).toThrow(/dubious ownership|unsafe repository/);
  expect(headCommit(p.top)).toBe(p.head);
  const side = await p.open({ workspace: p.top, build: undefined });
  expect(side.checkout.commit).toBe(p.old);
  await side.close();
});

test('a ref is resolved in the clone or else on its origin, which leaves the clone as it is', () => {
  const p = cloned({ flags: ['--depth=1'] });
  const before = snapshot(p.top);
  const refs = ['HEAD', 'origin/base', p.old, 'nothing', 'f'.repeat(40), 'HEAD:only-new', '--all', ''];
  expect(refs.map((ref) => resolveCommit(p.top, ref))).toEqual([p.head, p.old, p.old, ...Array(5).fill(undefined)]);
  expect(snapshot(p.top)).toEqual(before);
});

test.each([[[]], [['--depth=1']], [['--filter=blob:none']]])(
  'the base of a clone made with %j is built beside it, and the clone is untouched',
  async (flags) => {
    const p = cloned({ flags });
    const before = snapshot(p.top);
    const side = await p.open();
    const root = dirname(side.checkout.directory);
    expect(side.checkout).toMatchObject({
      directory: join(root, 'sub dir'),
      commit: p.old,
      env: { GITHUB_WORKSPACE: root },
    });
    expect(dirname(root)).toBe(p.path('work'));
    expect(p.readIn(side, 'built')).toBe(`old ${p.old} ${root}\n`);
    // A container that mounts only this folder has no clone.
    renameSync(p.top, p.path('away'));
    expect(p.git(`work/${p.beside()[0]}`, 'log', '--format=%s')).toBe('old');
    renameSync(p.path('away'), p.top);
    await side.close();
    p.expectNoTrace();
    expect(snapshot(p.top)).toEqual(before);
  },
);

test("a ref is fetched with access settings that apply only in the clone's own folder", async () => {
  const p = cloned({ flags: ['--depth=1'] });
  p.write({ access: `[url "file://${p.path('remote')}"]\ninsteadOf = file://${p.path('private')}\n` });
  p.git('work/repo', 'remote', 'set-url', 'origin', `file://${p.path('private')}`);
  p.git('work/repo', 'config', `includeIf.gitdir:${p.path('work/repo/.git')}.path`, p.path('access'));
  const side = await p.open({ commit: 'origin/base' });
  expect(side.checkout.commit).toBe(p.old);
  await side.close();
});

test.each([
  [{ commit: 'f'.repeat(40) }, /^f+ could not be checked out: git ended with exit code \d+ \(fatal.*Fetch that commit/],
  [{ build: 'echo no compiler; exit 2' }, /^`build` of \w{7} ended with exit code 2\nno compiler$/],
  [{ signal: AbortSignal.abort() }, /^cancelled$/],
])('a base that cannot be built leaves nothing behind: %j', async (options, cause) => {
  const p = cloned({ flags: ['--depth=1'] });
  const before = snapshot(p.top);
  expect((await p.attempt(options)).failure).toMatch(cause);
  p.expectNoTrace();
  expect(snapshot(p.top)).toEqual(before);
});

/** Serves the repositories in `root` on loopback, only to requests with `secret`. */
async function privateServer(root, secret, user = 'x-access-token') {
  const headers = [];
  const server = createServer((request, response) => {
    headers.push(request.headers.authorization);
    if (request.headers.authorization?.slice('basic '.length) !== btoa(`${user}:${secret}`))
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const [PATH_INFO, QUERY_STRING = ''] = request.url.split('?');
    const env = { PATH: process.env.PATH, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1', PATH_INFO, QUERY_STRING };
    const backend = spawn('git', ['http-backend'], {
      env: {
        ...env,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
        GIT_PROTOCOL: request.headers['git-protocol'],
      },
    });
    request.pipe(backend.stdin);
    response.socket.write('HTTP/1.0 200 OK\r\n');
    backend.stdout.pipe(response.socket);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, headers };
}

function addSubmodule(p) {
  p.write({ 'kernels/speed': 'old kernel' });
  for (const args of ['init -q', 'add .', 'commit -qm old']) p.git('kernels', ...args.split(' '));
  p.git('remote', 'submodule', '-q', 'add', '../kernels', 'third party');
}

function bumpSubmodule(p) {
  p.write({ 'kernels/speed': 'new kernel' });
  p.git('kernels', 'commit', '-qam', 'new');
  p.git('remote/third party', 'pull', '-q');
}

test('a private base and its submodule are fetched with the token, which no build, file or other host gets', async () => {
  const flags = ['--depth=1', '--recurse-submodules', '--shallow-submodules'];
  const p = cloned({
    flags,
    before(p) {
      addSubmodule(p);
      p.git('remote', 'config', '-f', '.gitmodules', 'submodule.third party.url', 'git@127.0.0.1:kernels');
    },
    after(p) {
      bumpSubmodule(p);
      p.git('remote', 'config', '-f', '.gitmodules', 'submodule.third party.url', '../kernels');
    },
  });
  const value = 'ghs_not_a_real_token';
  const [github, other] = [await privateServer(p.dir, value), await privateServer(p.dir, value)];
  const token = { server: github.url, value };

  p.git('work/repo', 'remote', 'set-url', 'origin', `${other.url}/remote`);
  expect((await p.attempt({ token })).failure).toMatch(/could not be checked out.*Give the job `contents: read`/);
  expect(other.headers).toEqual([undefined]);

  p.git('work/repo', 'remote', 'set-url', 'origin', `${github.url}/remote`);
  const side = await p.open({ token, build: 'env > env' });
  expect(p.readIn(side, '../third party/speed')).toBe('old kernel');
  const secrets = [value, btoa(`x-access-token:${value}`)].flatMap((text) => ['-e', text]);
  expect(spawnSync('grep', ['-rlF', ...secrets, p.dir], { encoding: 'utf8' })).toMatchObject({ status: 1, stdout: '' });
  await side.close();
});

test.each([
  ['a password', 'me:p%40ss-word', 'me', 'p@ss-word', 'ss-word'],
  ['a token alone', 'not-a-real-token', 'not-a-real-token', '', 'not-a-real-token'],
])("%s in the origin's URL is used, and reaches no argument and no file", async (_, login, user, password, secret) => {
  const p = cloned({ flags: ['--depth=1'] });
  const { url } = await privateServer(p.dir, password, user);
  p.git('work/repo', 'remote', 'set-url', 'origin', `${url.replace('//', `//${login}@`)}/remote`);
  // The trace has the arguments of every process that git starts.
  const side = await p.open({ build: 'env > env', env: { ...p.options.env, GIT_TRACE: p.path('trace') } });
  expect(p.read('trace')).toContain('remote-http');
  expect(spawnSync('grep', ['-rlF', secret, p.dir], { encoding: 'utf8' }).stdout).toBe(`${p.top}/.git/config\n`);
  await side.close();
});

test.each([
  ['a clone with no credentials', [], 'https://github.com/o/r', ['extraheader', 'insteadof', 'insteadof']],
  [
    'one with its own',
    ['http.https://github.com/.extraheader=x'],
    'https://github.com/o/r',
    ['insteadof', 'insteadof'],
  ],
  ['one with an SSH key', ['core.sshcommand=ssh -i key'], 'git@github.com:o/r.git', ['extraheader']],
])("the token's settings for %s", (_, own, origin, keys) => {
  const settings = tokenSettings({ server: 'https://github.com', value: 't' }, own, origin);
  expect(settings.map((entry) => /^\w+\.https:\/\/github\.com\/\.(\w+)=/.exec(entry)[1])).toEqual(keys);
});

test.each([
  [['--recurse-submodules'], true],
  [[], false],
])('with the origin gone, the base of a clone made with %j has its submodule: %s', async (flags, has) => {
  const p = cloned({ flags, before: addSubmodule, after: bumpSubmodule });
  for (const folder of ['remote', 'kernels']) rmSync(p.path(folder), { recursive: true });
  const side = await p.open();
  expect(
    has ? p.readIn(side, '../third party/speed') : existsSync(join(side.checkout.directory, '../third party/speed')),
  ).toBe(has && 'old kernel');
  await side.close();
});

test.runIf(spawnSync('git', ['lfs', 'version']).status === 0).each([
  ['has LFS files', true, /^old weights$/],
  ['has only their pointers', false, /^version https:/],
])('the base is like a clone that %s', async (_, pulled, content) => {
  const p = cloned({
    flags: ['--depth=1', '-c', 'lfs.fetchexclude=*'],
    before(p) {
      p.git('remote', 'lfs', 'install', '--local');
      p.git('remote', 'lfs', 'track', '*.bin');
      p.write({ 'remote/sub dir/w.bin': 'old weights' });
    },
    after: (p) => p.write({ 'remote/sub dir/w.bin': 'new weights' }),
  });
  p.git('work/repo', 'config', '--unset', 'lfs.fetchexclude');
  if (pulled) for (const args of ['install --local', 'pull']) p.git('work/repo', 'lfs', ...args.split(' '));
  const side = await p.open();
  expect(p.readIn(side, 'w.bin')).toMatch(content);
  await side.close();
});

test('a copy of the working tree has its edits, deletions, new files and models, and changes none of them', async () => {
  const p = cloned({ before: (p) => p.write({ 'remote/.gitignore': '*.gguf\nbuild/\n' }) });
  rmSync(join(p.top, 'only-new'));
  const files = {
    version: 'edited',
    'new/kernel.py': 'new',
    'data/m.gguf': 'model',
    'data/p.txt': 'p',
    'build/bench': '',
  };
  p.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`work/repo/sub dir/${path}`, text])));
  const before = snapshot(p.top);
  const side = await p.open({ commit: undefined, build: 'echo more >> data/p.txt; ls . .. > listing' });
  expect(['version', 'new/kernel.py', 'data/m.gguf'].map((path) => p.readIn(side, path))).toEqual([
    'edited',
    'new',
    'model',
  ]);
  expect(p.readIn(side, 'listing')).not.toMatch(/build|only-new/);
  await side.close();
  expect(snapshot(p.top)).toEqual(before);
});
