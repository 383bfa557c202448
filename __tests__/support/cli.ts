import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { startWarm } from './warm.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
const CLI = join(ROOT, 'dist/cli.js');

/** Only what a process needs, so that the machine's own CI or GPU variables cannot change a test. */
export const CLEAN_ENV = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8' };

/** The folder comes from setup.ts. A benchmark that borrows these helpers has none, and so times a plain start. */
const { CODE_CACHE, COLD_STARTS } = process.env;
const QUICK_START = CODE_CACHE && !COLD_STARTS ? ['--require', join(CODE_CACHE, 'code-cache.cjs')] : [];

/** Node reads these only as it starts. */
const STARTUP_VARIABLE = /^(NODE_|UV_|LC_|LANG$|TZ$)/;

/**
 * Starts a script under this Node. `done` resolves with its exit code and output. With `warm`, for a caller that only
 * waits for the end, a process is reused (warm.ts). `COLD_STARTS=1 npm test` gives every run a new one, with no cached bytecode.
 */
export function start(script, args, { cwd, env = {}, preload, warm = false }) {
  const nodeArgs = preload ? ['--require', preload] : [];
  const options = { cwd, env: { ...CLEAN_ENV, ...env } };
  if (warm && CODE_CACHE && !COLD_STARTS && !Object.keys(env).some((name) => STARTUP_VARIABLE.test(name))) {
    return startWarm(nodeArgs, script, args, options);
  }
  const argv = [...QUICK_START, ...nodeArgs, script, ...args];
  const child = spawn(process.execPath, argv, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const seen = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      seen[stream] += text;
    });
  }
  const done = new Promise((settle) => child.on('close', (code, signal) => settle({ code, signal, ...seen })));
  return { child, seen, done };
}

/** A folder that lasts for one test, in which the built CLI runs. Files that start with `#!` are executable. */
export function project(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'perf-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const self = {
    dir,
    path: (name) => join(dir, name),
    read: (name) => readFileSync(join(dir, name), 'utf8'),
    /** Anything but a string or bytes is written as JSON, which is also YAML. */
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        const file = join(dir, name);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(
          file,
          typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
        );
        if (String(content).startsWith('#!')) chmodSync(file, 0o755);
      }
    },
    startIn: (folder, args, env = {}) => start(CLI, args, { cwd: join(dir, folder), env }),
    start: (args, env = {}) => self.startIn('.', args, env),
    cli: (args, env = {}) => start(CLI, args, { cwd: dir, env, warm: true }).done,
    /** Adds `--json`, and parses what is printed. */
    async json(args, env = {}) {
      const result = await self.cli([...args, '--json'], env);
      return { ...result, json: result.stdout ? JSON.parse(result.stdout) : undefined };
    },
  };
  self.write(files);
  return self;
}
