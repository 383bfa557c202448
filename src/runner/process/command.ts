import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../model/errors.ts';
import { CANCELLED, type Failure, newFailure } from '../../model/failure.ts';
import type { Log } from '../../model/log.ts';
import { describeDuration } from '../../model/numbers.ts';
import { readEnd, takePipes } from './fifo.ts';
import type { Journal } from './journal.ts';
import { openTail } from './tail.ts';
import { withTimeout } from './timeout.ts';
import { openProcessTree } from './tree.ts';

/** From SIGTERM to SIGKILL. GitHub gives a cancelled step ten seconds for everything. */
const GRACE_MS = { usual: 5000, cancelled: 500 };
/** For a `tee` behind a command that has exited. */
const FLUSH_MS = 200;
/** A slow log queues in memory, and making the command wait for it would change what is measured. */
const MAX_RELAYED_MIB = 16;

/** Where and how commands run. */
export interface Shell {
  cwd: string;
  env: NodeJS.ProcessEnv;
  log: Log;
  journal: Journal;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
  /** Is told the session id of each command. */
  onStart?: ((session: number) => void) | undefined;
}

/** How a command went wrong, before it is known what to call the command. */
export interface Exit {
  kind: 'crash' | 'hang' | 'cancelled';
  /** Completes a sentence about the command: `ended with exit code 3`. */
  phrase: string;
  code?: number | null | undefined;
}

export interface Running {
  /** Settles when the shell exits, with undefined for exit code 0. */
  exited: Promise<Exit | undefined>;
  /** Like `exited`, but gives up after `timeout` milliseconds or when `signal` aborts. It kills nothing. */
  wait(timeout: number, signal?: AbortSignal): Promise<Exit | undefined>;
  /** Whether anything that the command started still runs. */
  alive(): boolean;
  /** Waits a moment for output that is still on its way. */
  flush(): Promise<unknown>;
  /** Ends all that the command started, and reads the rest of its output. */
  end(how?: { signal?: NodeJS.Signals | undefined; graceMs: number }): Promise<void>;
  /** A failure that has the end of the output. */
  failure(kind: Failure['kind'], cause: string): Failure;
}

function describeExit(code: number | null, signal: string | null): string {
  // A shell reports a child that a signal killed as 128 plus its number.
  const name = signal ?? Object.entries(constants.signals).find(([, number]) => number + 128 === code)?.[0];
  const hint = name === 'SIGKILL' ? ', often for lack of memory' : '';
  if (signal) return `was killed by ${signal}${hint}`;
  const meaning = code === 127 ? 'command not found' : name && name + hint;
  return `ended with exit code ${code}${meaning ? ` (${meaning})` : ''}`;
}

/** Starts a command in a process group of its own, and relays what it prints. The caller must `end` it. */
export function start(command: string, shell: Shell, onStdout?: (bytes: Buffer) => void): Running {
  const { cwd, log, journal, signal } = shell;
  if (!existsSync(cwd)) throw new InputError(`the working directory ${cwd} does not exist`);
  const pipes = takePipes();
  const tree = openProcessTree();
  const forget = journal.add({ what: "the clean-up of a command's processes", command: tree.killCommand });
  const child = tree.spawn('bash', ['-eo', 'pipefail', '-c', command], {
    cwd,
    env: shell.env,
    stdio: ['ignore', pipes[0]?.write ?? 'pipe', pipes[1]?.write ?? 'pipe'],
  });
  if (child.pid) shell.onStart?.(child.pid);
  const streams = [...pipes.map(readEnd), child.stdout, child.stderr].filter((stream) => !!stream);
  const tail = openTail();
  let room = MAX_RELAYED_MIB * 2 ** 20;
  const relay = (text: string): void => {
    tail.add(text);
    if (room < 0) return;
    room -= text.length;
    log.output(room < 0 ? `\n[The log leaves out what this command prints beyond ${MAX_RELAYED_MIB} MiB.]\n` : text);
  };
  if (onStdout) streams[0]?.on('data', onStdout);
  const drained = Promise.all(
    streams.map((stream) => {
      const decoder = new StringDecoder();
      stream.on('data', (bytes: Buffer) => relay(decoder.write(bytes)));
      return new Promise((resolve) => stream.on('close', resolve));
    }),
  );

  let running = true;
  const exited = new Promise<Exit | undefined>((resolve) => {
    const settle = (phrase: string | undefined, code?: number | null): void => {
      running = false;
      resolve(phrase ? { kind: 'crash', phrase, code } : undefined);
    };
    child.on('error', (error) => settle(`could not start: ${error.message}`));
    child.on('exit', (code, killer) => settle(code === 0 ? undefined : describeExit(code, killer), code));
  });

  const flush = (): Promise<unknown> => withTimeout(drained, FLUSH_MS, signal);

  return {
    exited,
    flush,
    async wait(timeout, until): Promise<Exit | undefined> {
      const outcome = await withTimeout(exited, timeout, until);
      if (outcome === 'late') return { kind: 'hang', phrase: `timed out after ${describeDuration(timeout)}` };
      return outcome === 'aborted' ? { kind: 'cancelled', phrase: 'was cancelled' } : outcome;
    },
    alive: tree.alive,
    async end(how): Promise<void> {
      if (!running) await flush();
      await tree.kill(
        () => (signal.aborted ? GRACE_MS.cancelled : Math.max(GRACE_MS.usual, how?.graceMs ?? 0)),
        how?.signal,
      );
      // Something out of our reach may hold the pipes open for ever. One more turn reads what they hold.
      await withTimeout(drained, FLUSH_MS);
      await nextTurn();
      for (const stream of streams) stream.destroy();
      forget();
    },
    failure: (kind, cause) => ({ ...newFailure(kind, cause), output: tail.text() }),
  };
}

/** Runs a command to its end. `what` names it in a failure's cause. */
export async function execute(
  what: string,
  command: string,
  shell: Shell,
  timeout: number,
): Promise<Failure | undefined> {
  if (shell.signal.aborted) return CANCELLED;
  const running = start(command, shell);
  const exit = await running.wait(timeout, shell.signal);
  await running.end();
  return exit && (shell.signal.aborted ? CANCELLED : running.failure(exit.kind, `${what} ${exit.phrase}`));
}
