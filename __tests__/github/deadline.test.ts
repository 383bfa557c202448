import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { explain, openApi } from '../../src/github/api.ts';

/** Asks a server that stalls on its first request, with this many retries. */
async function ask(stall, retries) {
  let requests = 0;
  const server = createServer((_, response) => {
    if (++requests === 1) stall(response);
    else response.writeHead(200, { 'content-type': 'application/json' }).end('{"id":7}');
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { octokit, repo } = openApi('token', 'org/engine', console, 1000);
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  return octokit.rest.repos.get({ ...repo, baseUrl, request: { retries } });
}

test('a call that stalls is made again', async () => {
  expect((await ask(() => {}, 3)).data.id).toBe(7);
});

test('a reply that stops halfway ends in an error that says so', async () => {
  const error = await ask((response) => response.write('{'), 0).catch((thrown) => thrown);
  expect(explain(error, 'contents: read')).toContain('no answer within 1 s');
});
