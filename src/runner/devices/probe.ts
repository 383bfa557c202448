import { existsSync } from 'node:fs';
import { delimiter, resolve as resolvePath } from 'node:path';
import type { ZodType } from 'zod';
import { quote } from '../../model/text.ts';
import { withTimeout } from '../process/timeout.ts';
import { openProcessTree } from '../process/tree.ts';

export type Argv = [string, ...string[]];

export interface ProbeOutput {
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
  run(...argv: Argv): Promise<ProbeOutput>;
  line(argv: string[]): string;
  /** The same probe under other limits. */
  with(limits: Partial<Limits>): Probe;
}

interface Limits {
  /** In milliseconds. */
  timeout: number;
  signal: AbortSignal | undefined;
  onProbe?: (() => void) | undefined;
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
    async run(tool, ...args): Promise<ProbeOutput> {
      const command = line([tool, ...args]);
      limits.onProbe?.();
      if (prefix) {
        const answer = await capture(command, ['bash', '-c', command], env, limits);
        return { ...answer, missing: answer.code !== 0 && saysMissing(tool, answer) };
      }
      // ENOENT from spawn would not do: a wrapper whose interpreter is gone gives it too.
      if (!isInstalled(tool, env))
        return { command, code: null, stdout: '', stderr: `${tool} is not on PATH`, missing: true };
      return capture(command, [tool, ...args], env, limits);
    },
  };
}

export function isInstalled(tool: string, env: NodeJS.ProcessEnv): boolean {
  return (env.PATH ?? '').split(delimiter).some((folder) => existsSync(resolvePath(folder, tool)));
}

/** The exit code cannot tell: 127 may mean that the prefix itself is missing, and `srun` gives 2. */
function saysMissing(tool: string, { stdout, stderr }: ProbeOutput): boolean {
  const complaint = '(?:command not found|(?:inaccessible or |executable file )?not found|No such file)';
  return new RegExp(`${tool}\\W{0,4} ${complaint}|command not found: ${tool}`, 'i').test(stdout + stderr);
}

async function capture(
  command: string,
  [file, ...args]: Argv,
  env: NodeJS.ProcessEnv,
  { timeout, signal }: Limits,
): Promise<ProbeOutput> {
  signal?.throwIfAborted();
  const tree = openProcessTree();
  const child = tree.spawn(file, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const answer: ProbeOutput = { command, code: null, stdout: '', stderr: '', missing: false };
  const closed = new Promise<number | null>((resolve, reject) => {
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.setEncoding('utf8').on('data', (text: string) => {
        if (answer[stream].length < MAX_OUTPUT) answer[stream] += text;
        else reject(new ProbeError(`${quote(command)} printed more than ${MAX_OUTPUT >> 20} MiB`));
      });
    }
    child.on('close', resolve).on('error', (error) => {
      answer.stderr = error.message;
    });
  });
  try {
    const code = await withTimeout(closed, timeout, signal);
    if (code === 'aborted') throw signal?.reason;
    if (code === 'late') throw new ProbeTimeout(`${quote(command)} gave no answer in ${timeout / 1000} s`);
    return { ...answer, code: code !== null && code >= 0 ? code : null };
  } catch (error) {
    await tree.kill(() => GRACE_MS);
    child.stdout?.destroy();
    child.stderr?.destroy();
    throw error;
  }
}

/** For an answer that is of no use, whether the tool failed or printed something else. */
export function unusable({ command, code, stdout, stderr }: ProbeOutput): ProbeError {
  const said = `${stderr} ${stdout}`.replace(/\s+/g, ' ').trim();
  const ending =
    code === 0 ? 'gave an answer that is not understood' : `failed${code ? ` with exit code ${code}` : ''}`;
  return new ProbeError(`${quote(command)} ${ending}: ${said ? quote(said) : 'it printed nothing'}`);
}

export function outputOf(answer: ProbeOutput): string {
  if (answer.code !== 0) throw unusable(answer);
  return answer.stdout;
}

/** The first value of that shape. AMD's tools may print a warning first, and ROCm 6 an array of CPUs beside its GPUs. */
export function jsonOf<Shape>(answer: ProbeOutput, schema: ZodType<Shape>): Shape {
  const output = outputOf(answer);
  // Where there are several values, only their outermost brackets start a line or follow one another.
  for (const text of [output.slice(output.search(/^[[{]/m)), ...output.split(/^(?=[[{])|(?<=\])(?=\[)/m)]) {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      // The next part may be the answer.
    }
  }
  throw unusable(answer);
}
