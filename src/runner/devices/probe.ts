import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, resolve as resolvePath } from 'node:path';
import type { ZodType } from 'zod';
import { codeOf } from '../../model/errors.ts';
import { quote } from '../../model/text.ts';

export interface Answer {
  /** The shell line that was run. */
  command: string;
  /** Null when it was killed or could not start. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** The program is not installed where the probes run. */
  missing: boolean;
}

/** A vendor's tool gave no usable answer. */
export class ProbeError extends Error {
  override name = 'ProbeError';
}

export class ProbeTimeout extends ProbeError {}

/** Runs vendors' tools where the benchmarks run. */
export interface Probe {
  prefix: string | undefined;
  /** Each call through the prefix asks a scheduler for an allocation of its own. */
  queues: boolean;
  /** The words of `argv` must need no quoting, since a prefix such as `ssh` hands them to a second shell. */
  run(...argv: [string, ...string[]]): Promise<Answer>;
  line(argv: string[]): string;
  /** The same probe under other limits. */
  with(limits: Partial<Limits>): Probe;
}

interface Limits {
  /** In milliseconds. */
  timeout: number;
  signal: AbortSignal | undefined;
}

const SCHEDULER = /(?:^|[\s/])(?:srun|salloc|sbatch|qrsh|qsub|bsub|jsrun|flux\s+run|kubectl\s+run)(?:\s|$)/;
const TIMEOUT_MS = 30_000;
const QUEUE_TIMEOUT_MS = 15 * 60_000;
const MAX_OUTPUT = 4 << 20;
/** Time for `srun` or `ssh` to withdraw its request before it is killed. */
const GRACE_MS = 500;

export function openProbe(prefix: string | undefined, env: NodeJS.ProcessEnv, given: Partial<Limits>): Probe {
  const queues = prefix !== undefined && SCHEDULER.test(prefix) && !/\s--overlap\b/.test(prefix);
  const limits = { timeout: queues ? QUEUE_TIMEOUT_MS : TIMEOUT_MS, signal: undefined, ...given };
  const line = (argv: string[]): string => (prefix ? [prefix, ...argv] : argv).join(' ');
  return {
    prefix,
    queues,
    line,
    with: (more) => openProbe(prefix, env, { ...limits, ...more }),
    async run(tool, ...args): Promise<Answer> {
      const command = line([tool, ...args]);
      if (prefix) {
        const answer = await execute(command, 'bash', ['-c', command], env, limits);
        return { ...answer, missing: answer.code !== 0 && saysMissing(tool, answer) };
      }
      // ENOENT from spawn would not do: a wrapper whose interpreter is gone gives it too.
      if (!isInstalled(tool, env))
        return { command, code: null, stdout: '', stderr: `${tool} is not on PATH`, missing: true };
      return execute(command, tool, args, env, limits);
    },
  };
}

export function isInstalled(tool: string, env: NodeJS.ProcessEnv): boolean {
  return (env.PATH ?? '').split(delimiter).some((folder) => existsSync(resolvePath(folder, tool)));
}

/** The exit code cannot tell: 127 may mean that the prefix itself is missing, and `srun` gives 2. */
function saysMissing(tool: string, { stdout, stderr }: Answer): boolean {
  const complaint = '(?:command not found|(?:inaccessible or |executable file )?not found|No such file)';
  return new RegExp(`${tool}\\W{0,4} ${complaint}|command not found: ${tool}`, 'i').test(stdout + stderr);
}

function execute(
  command: string,
  file: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  { timeout, signal }: Limits,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn(file, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const answer: Answer = { command, code: null, stdout: '', stderr: '', missing: false };
    const kill = (name: NodeJS.Signals): void => {
      try {
        if (child.pid) process.kill(-child.pid, name);
      } catch (error) {
        // Gone already, or run by sudo.
        if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') throw error;
      }
    };
    let abandoned: { reason: unknown } | undefined;
    const settle = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      if (!abandoned) {
        resolve(answer);
        return;
      }
      // A tool that is stuck in the driver survives even SIGKILL, so nothing waits for its end.
      kill('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      child.unref();
      reject(abandoned.reason);
    };
    const abandon = (reason: unknown): void => {
      if (abandoned) return;
      abandoned = { reason };
      kill('SIGTERM');
      clearTimeout(timer);
      timer = setTimeout(settle, GRACE_MS);
    };
    const cancel = (): void => abandon(signal?.reason);
    let timer = setTimeout(
      () => abandon(new ProbeTimeout(`${quote(command)} gave no answer in ${timeout / 1000} s`)),
      timeout,
    );
    signal?.addEventListener('abort', cancel);
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        if (answer[stream].length < MAX_OUTPUT) answer[stream] += text;
        else abandon(new ProbeError(`${quote(command)} printed more than ${MAX_OUTPUT >> 20} MiB`));
      });
    }
    child.on('error', (error) => {
      answer.stderr = error.message;
    });
    child.on('close', (code) => {
      answer.code = code !== null && code >= 0 ? code : null;
      settle();
    });
  });
}

/** For an answer that is of no use, whether the tool failed or printed something else. */
export function unusable({ command, code, stdout, stderr }: Answer): ProbeError {
  const said = `${stderr} ${stdout}`.replace(/\s+/g, ' ').trim();
  const ending =
    code === 0 ? 'gave an answer that is not understood' : `failed${code ? ` with exit code ${code}` : ''}`;
  return new ProbeError(`${quote(command)} ${ending}: ${said ? quote(said) : 'it printed nothing'}`);
}

export function outputOf(answer: Answer): string {
  if (answer.code !== 0) throw unusable(answer);
  return answer.stdout;
}

/** AMD's tools may print a warning before their JSON. */
export function jsonOf<Shape>(answer: Answer, schema: ZodType<Shape>): Shape {
  const text = outputOf(answer);
  try {
    return schema.parse(JSON.parse(text.slice(text.search(/^[[{]/m))));
  } catch {
    throw unusable(answer);
  }
}
