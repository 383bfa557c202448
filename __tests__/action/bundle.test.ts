// GitHub's client libraries, as they are bundled.
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect } from 'vitest';
import { fromBufferPromise } from 'yauzl';
import { ROOT } from '../support/cli.ts';
import { unzip } from '../support/github/artifacts.ts';
import { expectEnd, recordMain, story, times } from '../support/github/story.ts';

story('an action in the workspace outlives its files, and its archives have the right checksums', async ({ hub }) => {
  const action = join(hub.dir, 'own/action');
  for (const path of ['action.yml', 'dist']) cpSync(join(ROOT, path), join(action, path), { recursive: true });
  const inputs = { run: `rm -rf action; printf 'name,time_ms\\ndecode,1\\n'` };
  const job = await hub.push({}).job(inputs, { action, env: { GITHUB_WORKSPACE: join(hub.dir, 'own') } });
  expect([job.warnings.join('\n'), job.uploaded.length], job.log).toEqual([expect.not.stringMatching(/module/), 3]);
  for (const artifact of job.uploaded) {
    const files = unzip(artifact);
    for await (const entry of (await fromBufferPromise(artifact.blob.bytes)).eachEntry()) {
      expect(entry.crc32).toBe(crc32(files[entry.fileName]));
    }
  }
});

story("REST calls go through the runner's proxy", async ({ hub, onTestFinished }) => {
  const { port } = new URL(hub.url);
  const tunnels = new Set();
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.add(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(port, '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => socket.destroy());
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close());
  // Loopback as well, but in a spelling for which the client does not skip the proxy.
  // In capitals, since Octokit takes `:ffff` for a parameter.
  const host = `[::FFFF:7F00:1]:${port}`;
  const env = { GITHUB_API_URL: `http://${host}`, http_proxy: `http://127.0.0.1:${proxy.address().port}` };
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }));
  expectEnd(await pull.job({}, { env: { ...env, no_proxy: '127.0.0.1' }, warm: false }), 'regressed');
  expect([...tunnels]).toEqual([host.toLowerCase()]);
});
