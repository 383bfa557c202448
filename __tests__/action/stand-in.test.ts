import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { parseCommands } from '../support/github/commands.ts';
import { story } from '../support/github/story.ts';

/** Runs `body` as an action that has the real clients in scope, and gives what it returns. */
async function withClients(hub, run, body, options = {}) {
  const action = join(hub.dir, `action-${hub.nextId()}`);
  mkdirSync(action);
  const inputs = `{ hardware: {}, token: { default: '\${{ github.token }}' } }`;
  writeFileSync(join(action, 'action.yml'), `inputs: ${inputs}\nruns: { main: main.mjs }`);
  const load = (name, file = name) => `await import('${ROOT}/node_modules/@actions/${name}/lib/${file}.js')`;
  writeFileSync(
    join(action, 'main.mjs'),
    `import fs from 'node:fs';
    const core = ${load('core')};
    const { context, getOctokit } = ${load('github')};
    const artifact = ${body.includes('artifact.') && `(${load('artifact')}).default`};
    const cache = ${body.includes('cache.') && load('cache')};
    const token = core.getInput('token');
    const octokit = getOctokit(token);
    const failure = (promise) => promise.then(() => 'no failure', (error) => error.status ?? error.message);
    core.setOutput('result', JSON.stringify(await (async () => { ${body} })()));
    process.exit();`,
  );
  const job = await run.job({}, { action, ...options });
  expect(job.code, job.log).toBe(0);
  return JSON.parse(job.outputs.result);
}

story('the artifact client uploads, lists, downloads and deletes, and reads another run', async ({ hub }) => {
  const main = hub.push({ 'a.txt': 'first' });
  const own = await withClients(
    hub,
    main,
    `const { id } = await artifact.uploadArtifact('kept', ['a.txt'], '.');
    const again = await failure(artifact.uploadArtifact('kept', ['a.txt'], '.'));
    await artifact.uploadArtifact('dropped', ['a.txt'], '.');
    await artifact.deleteArtifact('dropped');
    await artifact.downloadArtifact(id, { path: 'copy' });
    const names = (await artifact.listArtifacts()).artifacts.map(({ name }) => name);
    return { again, names, text: fs.readFileSync('copy/a.txt', 'utf8') };`,
  );
  expect(own).toEqual({ again: expect.stringContaining('(409) Conflict'), names: ['kept'], text: 'first' });

  hub.expire([main.upload('old', Buffer.alloc(0))]);
  const other = await withClients(
    hub,
    hub.openPull().trigger(),
    `const findBy = { token, workflowRunId: ${main.id}, repositoryOwner: 'org', repositoryName: 'engine' };
    const [old, kept] = (await artifact.listArtifacts({ findBy })).artifacts;
    const { digestMismatch } = await artifact.downloadArtifact(kept.id, { findBy, expectedHash: kept.digest });
    return { digestMismatch, old: await failure(artifact.downloadArtifact(old.id, { findBy })) };`,
  );
  expect(other).toEqual({ digestMismatch: false, old: 410 });
});

story.for(['https://github.com', 'https://ghes.example'])(
  "on %s a PR's cache entry shadows main's, and main never sees it",
  async (serverUrl, { hub }) => {
    hub.serverUrl = serverUrl;
    const visit = (key) => `const restore = () => cache.restoreCache(['a.txt'], 'none', ['key-']);
      const before = await restore();
      await cache.saveCache(['a.txt'], '${key}');
      return [before, await restore()];`;
    expect(await withClients(hub, hub.push({ 'a.txt': 'x' }), visit('key-1'))).toEqual([null, 'key-1']);
    expect(await withClients(hub, hub.openPull().trigger(), visit('key-pr'))).toEqual(['key-1', 'key-pr']);
    expect(await withClients(hub, hub.push(), visit('key-2'))).toEqual(['key-1', 'key-2']);
  },
);

story('REST pages, checks permissions and sizes, and can lose the reply to a write', async ({ hub }) => {
  const pull = hub.openPull();
  for (let i = 0; i < 70; i++) pull.say('reviewer', 'Hello');
  hub.fail(/POST .*comments/, 'lost', 1);
  const seen = await withClients(
    hub,
    pull.trigger(),
    `const { issues, actions } = octokit.rest;
    const at = { ...context.repo, issue_number: 1 };
    return [
      await failure(issues.createComment({ ...at, body: 'Posted' })),
      await failure(issues.createComment({ ...at, body: 'x'.repeat(65537) })),
      await failure(actions.listArtifactsForRepo(context.repo)),
      (await octokit.paginate(issues.listComments, at)).length,
    ];`,
    { permissions: { 'pull-requests': 'write' } },
  );
  expect(seen).toEqual([502, 422, 403, 71]);
  expect(pull.comment).toBe('Posted');
});

story('workflow commands are found where the runner finds them', () => {
  const { commands, stopped } = parseCommands(
    [
      '  ::error title=a%2Cb::one%0Atwo',
      'text ::error::not at the start',
      'text ##[warning]legacy',
      'progress\r::notice::after a carriage return',
      '::stop-commands::token',
      '::error::stopped',
      '##[error]stopped',
      '::token::',
      '::set-output name=x::resumed',
    ].join('\n'),
  );
  expect(commands.map(({ data }) => data)).toEqual(['one\ntwo', 'legacy', 'after a carriage return', 'resumed']);
  expect(commands[0].properties).toEqual({ title: 'a,b' });
  expect(stopped).toBe(false);
});
