import { execFileSync, spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect } from 'vitest';
import { story } from '../support/github/story.ts';
import { config, lastingRunner, PAIRED, testSetUps, timed, voided } from '../support/lasting-runner.ts';

const ENGINE = { ms: '100', '.gitignore': '*.engine\n*.so\nbuilt\ndata\n' };
const SLOW = { ms: '150' };
const count = (log, pattern) => log.match(pattern)?.length ?? 0;

const flags = (build, env, run) =>
  config(
    { build: `echo ${build} > built` },
    { env: { FLAG: env }, run: timed(`echo $((70 + $(cat built) + FLAG + ${run}))`) },
  );

testSetUps({
  "flags in the config's build, env and run": {
    main: { ...ENGINE, ...flags(10, 10, 10) },
    slow: flags(15, 25, 40),
    step: `bash -c "$(grep -o 'echo [0-9]* > built' .github/*.yml)"`,
    clean: true,
    ab: PAIRED,
    check: (_, { log }, through) => expect(count(log, /^Building /gm)).toBe(through === 'cli' ? 2 : 1),
  },
  'an engine that is built only if absent': {
    main: { ...ENGINE, ...config({ build: '[ -e m.engine ] || cp ms m.engine' }, { run: timed('cat m.engine') }) },
    slow: SLOW,
    step: 'cp ms m.engine',
  },
  'an engine that the first launch caches': {
    main: {
      ...ENGINE,
      ...config({ build: 'true' }, { run: timed('[ -e m.engine ] || cp ms m.engine; cat m.engine') }),
    },
    slow: SLOW,
    ab: PAIRED,
  },
  'a library that only the workflow supplies': {
    main: { ...ENGINE, ...config({ build: 'true' }, { run: timed('cat fast.so || echo 300') }) },
    slow: SLOW,
    step: 'cp ms fast.so',
    expected: voided(/slower than/),
  },
  'a tracked script that names the workspace': {
    main: {
      ...ENGINE,
      'engine.sh': '#!/bin/sh\ncd "$HOME/../work/engine" && cat ms',
      ...config({ build: 'true' }, { run: timed('./engine.sh') }),
    },
    slow: SLOW,
    expected: voided(/the base read the head's `.*ms`/),
  },
  'an install that no command names': {
    main: {
      ...ENGINE,
      Makefile: 'install:\n\tcp ms ~/engine\nrun:\n\t@cat ~/engine\n',
      ...config({ build: 'make install' }, { run: timed('make run') }),
    },
    slow: SLOW,
    step: 'make install',
    check: ({ shell }) => expect(shell('cat ~/engine')).toBe('150'),
  },
  'a link outside that each build points at its own folder': {
    main: {
      ...ENGINE,
      Makefile: 'install:\n\tcp ms built; ln -sfn $(CURDIR) ~/current\nrun:\n\t@cat ~/current/built\n',
      ...config({ build: 'make install' }, { run: timed('make run') }),
    },
    slow: SLOW,
    step: 'make install',
  },
  'data that the build needs, beside a script': {
    main: {
      ...ENGINE,
      ...config(
        { build: 'echo $(($(cat ms) + $(cat data/weights))) > built', share: 'data/weights' },
        { run: timed('echo $(($(cat built) + $(cat data/prompts)))') },
      ),
    },
    slow: SLOW,
    step: 'mkdir data; echo 0 | tee data/{weights,prompts,download.sh}; cp ms built',
  },
  'data behind a link, and a build that removes it': {
    main: {
      ...ENGINE,
      ...config({ build: 'rm -rf data/*; cp ms built' }, { run: timed('echo $(($(cat built) + $(cat data/m.gguf)))') }),
    },
    slow: SLOW,
    step: 'mkdir -p ~/models; echo 0 > ~/models/m.gguf; ln -s ~/models data; cp ms built',
    ab: PAIRED,
    check: ({ shell }) => expect(shell('cat ~/models/m.gguf')).toBe('0\n'),
  },
  'absolute paths in the build, a variable and the command': {
    env: (_, workspace) => ({ ENGINE: workspace }),
    main: {
      ...ENGINE,
      ...config(
        { build: 'cp ~/../work/engine/ms "$ENGINE/built"' },
        { env: { FILE: '$HOME/../work/engine/built' }, run: timed('cd /; eval cat "$FILE"') },
      ),
    },
    slow: SLOW,
    step: 'cp ms built',
    clean: true,
    ab: PAIRED,
    check: ({ shell }) => expect(shell('cat built')).toBe('150'),
  },
  'a library that the build installs unseen, for a program in its own folder': {
    main: {
      ...ENGINE,
      Makefile: 'install:\n\tcp ms ~/lib.so; echo "cat ~/lib.so" > built\n',
      ...config({ build: 'make install' }, { run: timed('sh built') }),
    },
    slow: SLOW,
    step: 'make install',
    ab: PAIRED,
    check: ({ shell }) => expect(shell('cat ~/lib.so')).toBe('150'),
  },
  "a file that only the head's build makes": {
    main: { ...ENGINE, ...config({ build: 'true' }, { run: timed('cat m.engine || echo 100') }) },
    slow: config({ build: 'echo 150 > m.engine' }, { run: timed('cat m.engine || echo 100') }),
    step: '! grep -q "150 >" .github/*.yml || echo 150 > m.engine',
    expected: {
      cli: { verdict: 'regressed' },
      action: { notes: expect.stringMatching(/far slower than its history/) },
    },
    ab: PAIRED,
  },
  'a mount that records no access': {
    prepare({ workspace }, { skip, undo }) {
      const parent = dirname(workspace);
      if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'noatime', 'tmpfs', parent]).status !== 0)
        skip('mounting needs root');
      undo.push(() => execFileSync('umount', ['--lazy', parent]));
      execFileSync('mkdir', [workspace]);
    },
    main: { ...ENGINE, ...config({ build: 'cp ms built' }, { run: timed('cat built') }) },
    slow: SLOW,
    step: 'cp ms built',
    clean: true,
    expected: { ...PAIRED, notes: expect.stringMatching(/unproved.*no access times/) },
  },
});

story('`ab` leaves a large engine alone that each launch writes again', async ({ hub }) => {
  const runner = lastingRunner(hub, 'cli', { step: 'truncate -s 65M m.engine' });
  const run = timed('cat ms > m.engine; cat m.engine');
  const base = hub.commit({ ...ENGINE, ...config({ build: 'true' }, { run }) });
  await runner.checkOut(hub.commit(SLOW));
  expect(await runner.ab(base)).toMatchObject(PAIRED);
  expect(runner.shell('wc -c < m.engine').trim()).toBe(String(65 * 2 ** 20));
});

story("a flag in the workflow's `run` input is never cleared by a pair of itself", async ({ hub }) => {
  const runner = lastingRunner(hub, 'action');
  const inputs = (ms) => ({ run: timed(`echo ${ms}`), build: 'true' });
  await runner.gate(hub.push({ '.github/perf-regression.yml': null }), { inputs: inputs(100) });
  const pull = () => hub.openPull({ '.github/workflows/perf.yml': 'edited' }).trigger('opened');
  expect((await runner.gate(pull(), { inputs: inputs(150) })).verdict).toBe('changed');
  expect((await runner.gate(pull(), { inputs: inputs(100), env: { HOST: '140' } })).verdict).toBe('passed');
});
