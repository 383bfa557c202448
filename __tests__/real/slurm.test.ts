import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT } from '../support/cli.ts';
import { CONFIG, story } from '../support/github/story.ts';
import { H100, machine } from '../support/gpus.ts';
import { repository } from '../support/repository.ts';
import { startCluster } from '../support/slurm.ts';

const PATIENT = { timeout: 60_000 };
const RESULT = `echo '{"ttft_ms": 40}'`;
const HANGS = `srun sh -c 'touch "$STARTED"; exec sleep 600'`;

describe.skipIf(process.getuid() !== 0)('on a real Slurm cluster, which needs root', () => {
  let cluster: ReturnType<typeof startCluster>;
  beforeAll(() => {
    cluster = startCluster();
    return cluster.stop;
  });
  afterEach(() => {
    cluster.run('scancel', '--me');
  });

  const fillCluster = () => cluster.run('salloc', '--nodes=2', '--no-shell', '--job-name=other');
  const said = (report) => report.caveats.map(({ text }) => text).join('\n');

  function startRun(top, suite, env = {}) {
    const folder = project({ [CONFIG]: { ...top, suites: { decode: suite } }, 'bench.sh': `#!/bin/sh\n${RESULT}\n` });
    const running = folder.start(['run', '--json'], { PATH: cluster.PATH, STARTED: folder.path('started'), ...env });
    const done = running.done.then((result) => ({ ...result, ...(result.stdout && JSON.parse(result.stdout)) }));
    const started = () => expect.poll(() => existsSync(folder.path('started')), PATIENT).toBe(true);
    return { ...folder, ...running, done, started };
  }

  async function ab(top, run) {
    const repo = repository(top, { run });
    repo.write({ 'repo/submit.sh': '#!/bin/sh\nexec srun ./bench.sh\n' });
    const [base, head] = [repo.commit(100, 'A'), repo.commit(120)];
    const env = { PATH: cluster.PATH, TOP: repo.dir };
    return { repo, ...(await repo.startIn('repo', ['ab', base, head, '--config', 'perf.yml'], env).done) };
  }

  test("the guide's config measures both sides in one job, and names its node", async () => {
    const guide = readFileSync(join(ROOT, 'docs/guides.md'), 'utf8').split('## On a Slurm cluster')[1];
    const { slurm, suites } = parse(/```yaml\n(.*?)```/s.exec(guide)[1]);
    const run = `srun printenv SLURM_JOB_ID >> "$TOP/jobs"; ${suites.decode.run.replace('bash ', './')}`;
    const { repo, code, stdout, stderr } = await ab({ slurm: slurm.replace(/--gpus\S*/, '-w n2') }, run);
    expect(code, stderr).toBe(1);
    expect(stdout).toContain('measured side by side on `n2`');
    expect(new Set(repo.read('jobs').trim().split('\n')).size).toBe(1);
    expect(cluster.jobs()).toEqual([]);
  });

  test('the wait in the queue is shown, and counts against no timeout or budget', async () => {
    fillCluster();
    const running = startRun({ slurm: '-N1', budget: '8s' }, { run: 'srun ./bench.sh', timeout: '8s' });
    await expect.poll(() => running.seen.stderr, PATIENT).toMatch(/Waiting in Slurm's queue as job \d+ \(\w+\)/);
    await new Promise((wake) => setTimeout(wake, 7000));
    cluster.run('scancel', '--name=other');
    expect((await running.done).rows).toMatchObject([{ status: 'new', current: 40 }]);
  });

  test.for([
    [{ slurm: '-N1 --job-name=mine', 'queue-timeout': '1s' }, /Slurm gave no allocation in 1 s.*`queue-timeout`/],
    [{ slurm: '--partition=none' }, /Slurm gave no allocation.*invalid partition/is],
  ])('%j gives an error, and leaves no job', async ([top, message]) => {
    fillCluster();
    const { code, stderr } = await startRun(top, { run: 'srun ./bench.sh' }).done;
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(cluster.jobs()).toEqual(['other']);
  });

  test('a launch that times out leaves no job', async () => {
    const { rows } = await startRun({ slurm: '-N1' }, { run: HANGS, timeout: '1s' }).done;
    expect(rows).toMatchObject([{ status: 'failed', reason: expect.stringContaining('timed out') }]);
    expect(cluster.jobs()).toEqual([]);
  });

  test.for(['SIGINT', 'SIGTERM'])('%s leaves no job, in a launch or in the queue', async (signal) => {
    const launched = startRun({ slurm: '-N2' }, { run: HANGS });
    await launched.started();
    const queued = startRun({ slurm: '-N1' }, { run: HANGS });
    await expect.poll(cluster.jobs, PATIENT).toHaveLength(2);
    for (const [running, left] of [
      [queued, 1],
      [launched, 0],
    ]) {
      running.child.kill(signal);
      expect((await running.done).stderr).not.toContain('Slurm ended');
      expect(cluster.jobs()).toHaveLength(left);
    }
  });

  test('the CLI has no post step, and gives the nodes back after SIGKILL all the same', async () => {
    const running = startRun({ slurm: '-N1' }, { run: HANGS });
    await running.started();
    running.child.kill('SIGKILL');
    await expect.poll(cluster.jobs, PATIENT).toEqual([]);
  });

  test('a later run gives back the nodes of a killed one, though it has no Slurm on its PATH', async () => {
    // With this variable, the allocation waits for a post step.
    const running = startRun({ slurm: '-N1' }, { run: HANGS }, { GITHUB_ACTIONS: 'true' });
    await running.started();
    running.child.kill('SIGKILL');
    await running.done;
    expect(cluster.jobs()).toHaveLength(1);
    await startRun({}, { run: RESULT }, { PATH: process.env.PATH }).done;
    expect(cluster.jobs()).toEqual([]);
  });

  story.for([false, true])('after SIGKILL, the post step leaves no job (queued: %s)', async (queued, { hub }) => {
    if (queued) fillCluster();
    const suite = { run: HANGS.replace('$STARTED', '$JOB_DIR/started'), teardown: 'srun touch "$JOB_DIR/down"' };
    const push = hub.push({ [CONFIG]: { slurm: '-N1', suites: { decode: suite } } });
    const running = await push.start({}, { env: { PATH: cluster.PATH }, hurry: false });
    if (queued) await expect.poll(cluster.jobs, PATIENT).toHaveLength(2);
    else await expect.poll(() => running.trace('started'), PATIENT).toBe('');
    running.child.kill('SIGKILL');
    expect((await running.done).trace('down')).toBe(queued ? undefined : '');
    expect(cluster.jobs()).toEqual(queued ? ['other'] : []);
  });

  test('an allocation that ends early is blamed on Slurm', async () => {
    const running = startRun({ slurm: '-N1' }, { run: HANGS });
    await running.started();
    cluster.run('scancel', '--me');
    const { code, stdout, stderr } = await running.done;
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/Slurm ended job \d+ on `n\d` before the run was over/);
  });

  test('the key and the health checks come from every node', async () => {
    const nodes = { n1: machine({ gpus: [H100, H100] }), n2: machine({ gpus: [H100, H100] }) };
    const probes = Object.entries(nodes).map(([name, node]) => `${name}) exec ${node.path('bin/nvidia-smi')} "$@";;`);
    const tools = project({ 'nvidia-smi': `#!/bin/sh\ncase $SLURMD_NODENAME in ${probes.join(' ')} esac\nexit 9\n` });
    nodes.n2.write({ 'hot-1': '' });
    const top = { slurm: '--nodes=2 --ntasks-per-node=2', health: { retries: 0 } };
    const env = { PATH: tools.dir + delimiter + cluster.PATH };
    const { rows, stderr } = await startRun(top, { run: 'srun -N1 -n1 ./bench.sh' }, env).done;
    expect(rows, stderr).toMatchObject([{ hardware: '2 nodes of 2x NVIDIA H100 PCIe 80GB', status: 'failed' }]);
    expect(rows[0].reason).toMatch(/`n2`, GPU 1 .* was throttled/);
  });

  test('a server and its client are steps of one job', async () => {
    const server = {
      run: `srun '${process.execPath}' '${join(ROOT, '__tests__/support/openai-server.mjs')}'`,
      ready: 'http://$PERF_NODE:$PERF_PORT/health',
    };
    const folder = project({ [CONFIG]: { slurm: '-N1', suites: { decode: { server, run: `srun ${RESULT}` } } } });
    const cli = [process.execPath, join(ROOT, 'dist/cli.js'), 'run', '--json'];
    expect(JSON.parse(cluster.run('env', '-C', folder.dir, ...cli)).rows[0]).toMatchObject({ current: 40 });
  });

  test.for([
    ['./bench.sh', true],
    ['a=sr; "$a"un ./bench.sh', false],
  ])('with `slurm`, %s is said to have stayed on the submitting host: %s', async ([run, stayed]) => {
    const report = await startRun({ slurm: '-N1' }, { run }, { RUNNER_NAME: 'login' }).done;
    expect(said(report).includes('never called `srun`')).toBe(stayed);
    expect(report.baselines[0].runners).toEqual([stayed ? 'login' : expect.stringMatching(/^n\d$/)]);
  });

  test('without `slurm`, a script that submits jobs is not measured side by side', async () => {
    const { stdout, stderr } = await ab({}, './submit.sh');
    expect(stdout, stderr).toContain('measured in separate Slurm jobs');
    expect(stdout).not.toContain('side by side');
    expect(stdout).toContain('set `slurm`');
  });

  test.for([
    { run: 'srun --quiet ./bench.sh', timeout: '3s' },
    { run: 'sbatch --wait ./bench.sh', timeout: '3s' },
    { run: RESULT, server: { run: 'srun sleep 600', ready: 'http://127.0.0.1:$PERF_PORT/', timeout: '3s' } },
  ])('without `slurm`, a job that never left the queue is no timeout, and is withdrawn: %j', async (suite) => {
    fillCluster();
    const [row] = (await startRun({}, suite).done).rows;
    expect(row.reason).toContain('never started');
    expect(row.reason).not.toContain('timed out');
    expect(cluster.jobs()).toEqual(['other']);
  });
});
