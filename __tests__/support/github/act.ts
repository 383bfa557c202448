import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../cli.ts';
import { relay } from './relay.mjs';
import { serviceEnv } from './runner.ts';

const TOOLS = join(ROOT, '.tools/bin');
const LABELS = ['self-hosted', 'ubuntu-latest'];

/**
 * Has act, which we did not write, execute a workflow for one of the stand-in's runs, with `uses: ./` in place of the
 * published action. act opens a socket towards a public address whenever it starts, so it gets a network namespace
 * with only loopback, and reaches the stand-in through a socket file.
 */
export async function act(hub, run, workflow) {
  const job = run.admit();
  const home = join(hub.dir, job.id);
  const checkout = join(home, 'checkout');
  mkdirSync(checkout, { recursive: true });
  await hub.git.checkOut(run.sha, checkout);
  for (const path of ['action.yml', 'dist']) cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
  writeFileSync(join(home, 'workflow.yml'), workflow.replaceAll('org/perf-regression@v1', './'));
  writeFileSync(join(home, 'event.json'), JSON.stringify(run.payload));

  const variables = {
    ...serviceEnv(hub, job),
    GITHUB_REPOSITORY: `${hub.owner}/${hub.repo}`,
    GITHUB_RUN_ID: run.id,
    GITHUB_RUN_ATTEMPT: run.attempt,
    JOB_DIR: home,
  };
  const { port } = new URL(hub.url);
  const socket = join(home, 'hub.sock');
  const command = [
    ...[process.getuid() === 0 ? '-n' : '-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'],
    ...[process.execPath, join(import.meta.dirname, 'relay.mjs'), port, socket],
    ...['act', run.event, '--workflows', join(home, 'workflow.yml'), '--eventpath', join(home, 'event.json')],
    ...['--container-daemon-socket', '-', '--action-offline-mode', '--no-cache-server'],
    ...['--artifact-server-addr', '127.0.0.1', '--cache-server-addr', '127.0.0.1'],
    ...['--secret', `GITHUB_TOKEN=${job.token}`],
    ...LABELS.flatMap((label) => ['--platform', `${label}=-self-hosted`]),
    ...Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
  ];
  const env = {
    PATH: `${TOOLS}:${process.env.PATH}:/usr/sbin:/sbin`,
    HOME: home,
    ACT_DISABLE_VERSION_CHECK: '1',
    DOCKER_HOST: `unix://${home}/no-docker.sock`,
  };
  const bridge = await relay({ path: socket }, { host: '127.0.0.1', port });
  return new Promise((settle) => {
    job.child = execFile('unshare', command, { cwd: checkout, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      bridge.close();
      settle({ code: error?.code ?? 0, log: stdout + stderr });
    });
  });
}
