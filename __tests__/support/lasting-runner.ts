import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CLEAN_ENV, ROOT, start } from './cli.ts';
import { CONFIG, story } from './github/story.ts';

/** A command that reports the time which `command` prints, on a host that is `HOST` percent as slow as usual. */
export const timed = (command) => `ms=$(${command}); echo "{\\"ttft_ms\\": $((ms * \${HOST:-100} / 100))}"`;

export const config = (top, suite) => ({ [CONFIG]: { ...top, suites: { decode: suite } } });

/**
 * One machine that keeps its workspace and its home folder, and gates commits through the `action` or the `cli`. A job
 * checks out and cleans as actions/checkout does, and then runs `step`, the workflow's own build.
 */
export function lastingRunner(hub, through, { step = '', env: own = () => ({}) } = {}) {
  const [home, workspace] = ['home', 'work/engine'].map((name) => join(hub.dir, name));
  for (const folder of [join(home, 'tmp'), workspace]) mkdirSync(folder, { recursive: true });
  // The system's Python has pip and setuptools, and starts faster than a version manager's.
  const env = { HOME: home, TMPDIR: join(home, 'tmp'), PATH: `/usr/bin:${CLEAN_ENV.PATH}`, ...own(home, workspace) };
  const shell = (script) =>
    execFileSync('bash', ['-ec', script], {
      cwd: workspace,
      env: { ...CLEAN_ENV, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  let cloned = false;

  async function checkOut(sha) {
    if (cloned) shell(`git fetch -q --depth=1 origin ${sha}; git checkout -qf ${sha}; git clean -qffdx`);
    else await hub.git.checkOut(sha, workspace);
    cloned = true;
    shell(`export PERF_COMMIT=${sha}; ${step}`);
  }

  function cli(args, more = {}) {
    const running = start(join(ROOT, 'dist/cli.js'), [...args, '--hardware', 'H100', '--json'], {
      cwd: workspace,
      env: { ...env, ...more },
    });
    const done = running.done.then((ended) => ({
      ...ended,
      log: ended.stderr,
      report: ended.stdout ? JSON.parse(ended.stdout) : undefined,
    }));
    return { ...running, done };
  }

  /** Starts the gate on what is checked out. No post step follows a kill. */
  function startGate(run, { inputs = {}, env: more = {} } = {}) {
    const save = run.event === 'push' ? ['--save'] : [];
    if (through === 'cli') return cli(['run', '--store', join(home, 'store'), ...save], more);
    return run.start(inputs, { checkout: false, post: false, env: { ...env, ...more, GITHUB_WORKSPACE: workspace } });
  }

  async function gate(run, options) {
    await checkOut(run.sha);
    return summary(await (await startGate(run, options)).done);
  }

  return {
    home,
    workspace,
    shell,
    checkOut,
    startGate,
    gate,
    ab: async (base) => summary(await cli(['ab', base]).done),
  };
}

function summary({ report, log }) {
  expect(report, log).toBeDefined();
  const [{ method, baseline, current, reason }] = report.rows;
  const notes = [...report.caveats.map(({ text }) => text), reason].join('\n');
  return { verdict: report.verdict, method, baseline, current, notes, log: log.replace(/^::.*\n/gm, '') };
}

export const PAIRED = { verdict: 'regressed', method: 'paired', baseline: 100, current: 150 };

/** The pairs are void for this reason, and the history's red stands. */
export const voided = (why) => ({ verdict: 'regressed', method: 'history', notes: expect.stringMatching(why) });

/**
 * Each set-up has the files of `main`, at 100 ms, and a `slow` PR, at 150 ms, which must give `expected`. With `clean`, a PR
 * that changes no code must pass in pairs on a slow host. With `ab`, that command must give it for the slow PR. `host` is that PR's `HOST`.
 */
export function testSetUps(setUps) {
  const rows = Object.entries(setUps).flatMap(([name, setUp]) =>
    ['action', 'cli'].map((through) => [name, through, setUp]),
  );
  story.for(rows)('%s, through the %s', async ([, through, setUp], { hub, skip }) => {
    const runner = lastingRunner(hub, through, setUp);
    const undo = [];
    try {
      setUp.prepare?.(runner, { skip, undo });
      await trySetUp(hub, runner, through, setUp);
    } finally {
      for (const step of undo) step();
    }
  });
}

async function trySetUp(hub, runner, through, { main, slow, expected = PAIRED, clean, ab, check, host = '100' }) {
  const recorded = hub.push(main);
  await runner.gate(recorded);
  if (clean) {
    const result = await runner.gate(hub.openPull({ 'README.md': 'typo' }).trigger('opened'), { env: { HOST: '140' } });
    expect(result, result.log).toMatchObject({ verdict: 'passed', method: 'paired', baseline: 140, current: 140 });
  }
  const result = await runner.gate(hub.openPull(slow).trigger('opened'), { env: { HOST: host } });
  expect(result, `${result.log}\n${result.notes}`).toMatchObject(expected[through] ?? expected);
  check?.(runner, result, through);
  if (!ab || through !== 'cli') return;
  const compared = await runner.ab(recorded.sha);
  expect(compared, compared.log).toMatchObject(ab);
  check?.(runner, compared, through);
}
