import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { seeded } from '../support/github/server.ts';
import { story } from '../support/github/story.ts';
import { config, lastingRunner, PAIRED, timed } from '../support/lasting-runner.ts';

/** `PERF_KILLS=20` gives a longer run. */
const KILLS = Number(process.env.PERF_KILLS ?? 4);

const CARELESS_BUILD = `git clean -qffdx; git reset -q --hard; rm -rf models/* notes.txt; echo base > model.engine
[ ! -d deps ] || git -C deps reset -q --hard; cp ms built`;
/** The workspace's own launches are the user's business. */
const CARELESS_LAUNCH = '[[ $PWD = */engine ]] || { rm -f models/*; echo x | tee prompts.txt deps/work > /dev/null; }';

const USERS_FILES = `mkdir models; head -c 2000000 /dev/urandom | tee model.engine > models/m.gguf; echo mine | tee notes.txt prompts.txt
git init -q deps; cd deps; echo old > work; git add .; git -c user.name=t -c user.email=t@example.invalid commit -qm old
echo uncommitted > work; cd ..; echo edited >> README.md; cp ms built`;

/** Every file of the workspace, with `.git`. */
const contents = ({ shell }) => shell('find . -name .perf-regression -prune -o -type f -print | sort | xargs sha1sum');

function mount(args, mounted) {
  if (spawnSync('mount', args).status !== 0) return false;
  mounted.unshift(args.at(-1));
  return true;
}

const MACHINES = {
  'a plain disk': () => true,
  'a disk that is nearly full': (workspace, mounted) =>
    mount(['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', dirname(workspace)], mounted) &&
    !!execFileSync('mkdir', [workspace]),
  'a mount point in an unwritable folder': (workspace, mounted) =>
    mount(['--bind', dirname(workspace), dirname(workspace)], mounted) &&
    mount(['--bind', workspace, workspace], mounted) &&
    mount(['-o', 'remount,bind,ro', dirname(workspace)], []),
};

const rows = Object.keys(MACHINES).flatMap((machine) => ['action', 'cli'].map((through) => [through, machine]));

story.for(rows)(
  "the %s, killed at random on %s, loses none of the user's files",
  async ([through, machine], { hub, skip }) => {
    const runner = lastingRunner(hub, through, { step: USERS_FILES });
    const parent = dirname(runner.workspace);
    const random = seeded(rows.findIndex((row) => row[0] === through && row[1] === machine) + 1);
    const mounted = [];
    try {
      if (!MACHINES[machine](runner.workspace, mounted)) skip('mounting needs root');
      const files = { ms: '100', 'README.md': '', '.gitignore': 'models\n*.engine\ndeps\nbuilt\nprompts.txt\n' };
      const suite = { run: `${CARELESS_LAUNCH}; ${timed('cat built')}` };
      await runner.gate(hub.push({ ...files, ...config({ build: CARELESS_BUILD }, suite) }));
      const pull = hub.openPull({ ms: '150' });
      await runner.checkOut(pull.trigger('opened').sha);
      const before = contents(runner);
      const start = () => runner.startGate(pull.trigger('reopened'));
      const began = performance.now();
      await (await start()).done;
      const duration = performance.now() - began;

      for (let kill = 0; kill < KILLS; kill++) {
        const fills = machine.includes('full');
        const { bavail, bsize } = statfsSync(parent);
        // A side takes about 4 MiB.
        if (fills)
          writeFileSync(join(parent, 'filler'), Buffer.alloc(Math.max(0, bavail * bsize - 2 ** (22 * random()))));
        const running = await start();
        await Promise.race([running.done, sleep(duration * random())]);
        running.child.kill('SIGKILL');
        await running.done;
        if (fills) rmSync(join(parent, 'filler'));
        expect(contents(runner), `after kill ${kill + 1}`).toBe(before);
      }

      const { report, log } = await (await start()).done;
      expect({ verdict: report.verdict, ...report.rows[0] }, log).toMatchObject(PAIRED);
      expect(contents(runner)).toBe(before);
      expect(
        [...readdirSync(parent), ...readdirSync(join(runner.home, 'tmp'))].filter((name) => /side|journal/.test(name)),
      ).toEqual([]);
    } finally {
      for (const folder of mounted) execFileSync('umount', ['--lazy', folder]);
    }
  },
);
