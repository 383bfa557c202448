import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';

/** Each run leaves its copy of the bundle in memory, held by timers and sockets that do not keep Node alive. */
const MAX_RUNS = 25;
/** Optimizing code that runs for a fraction of a second costs more than it saves. */
const FLAGS = ['--no-opt', '--liftoff-only', '--min-semi-space-size=16'];

const hosts = new Set();

function openHost(argv, env) {
  const child = spawn(process.execPath, [...FLAGS, ...argv], { env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const host = { child, key: String(argv), runs: 0, closed: once(child, 'close') };
  hosts.add(host);
  child.on('exit', () => hosts.delete(host));
  return host;
}

/** Collects a stream in `seen[name]`, up to the line that ends a run, and resolves with the exit code on that line. */
function readRun(stream, endMark, seen, name) {
  const ended = new RegExp(`${endMark}(\\d+)\n$`);
  let tail = '';
  return new Promise((settle) => {
    stream.setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
      tail = (tail + text).slice(-2 * endMark.length);
      const [line, code] = ended.exec(tail) ?? [];
      if (!line) return;
      seen[name] = seen[name].slice(0, -line.length);
      stream.removeAllListeners('data');
      settle(Number(code));
    });
  });
}

/** Like `start` in cli.ts, but in a Node process that has run this script before, if one is idle. */
export function startWarm(nodeArgs, script, args, { cwd, env }) {
  const argv = [...nodeArgs, join(import.meta.dirname, 'warm-node.cjs'), script];
  const host = [...hosts].find(({ key, busy }) => key === String(argv) && !busy) ?? openHost(argv, env);
  const { child } = host;
  host.busy = true;

  const endMark = randomUUID();
  const seen = { stdout: '', stderr: '' };
  const codes = Object.keys(seen).map((stream) => readRun(child[stream], endMark, seen, stream));
  const returned = Promise.all(codes).then(([code]) => {
    if (++host.runs < MAX_RUNS) host.busy = false;
    else child.kill('SIGKILL');
    return [code, null];
  });
  child.send({ args, cwd, env, endMark });
  return {
    child,
    seen,
    done: Promise.race([returned, host.closed]).then(([code, signal]) => ({ code, signal, ...seen })),
  };
}

/** Waits for them too, so that `time npm test` counts what they used. */
export async function closeHosts() {
  for (const { child } of hosts) child.kill('SIGKILL');
  await Promise.all([...hosts].map(({ child }) => once(child, 'exit')));
}
