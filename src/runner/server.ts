import { setTimeout as sleep } from 'node:timers/promises';
import type { Server, Suite } from '../config/config.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { CANCELLED, type Failure } from '../model/failure.ts';
import { describeDuration } from '../model/numbers.ts';
import { expand } from './environment.ts';
import { type CleanupShell, registerCleanup, withVariables } from './process/cleanup.ts';
import { type Exit, start } from './process/command.ts';
import { withTimeout } from './process/timeout.ts';
import { errorLine } from './server-error.ts';

const POLL_MS = 100;
/** Some engines generate a token to answer their health check. */
const HEALTH_TIMEOUT_MS = 30_000;
/** For an earlier server that is still shutting down. */
const PORT_RELEASE_MS = 3000;
/** A client notices a crash before the server's process has exited. */
const EXIT_WAIT_MS = 2000;
const STOP_CANCEL_DEADLINE_MS = 2000;
const PROGRESS_MS = 60_000;
/** Room for a traceback from each of eight workers. */
const SEARCHED_CHARACTERS = 200_000;

export interface LiveServer {
  /** Where it answers: `http://127.0.0.1:8000`. */
  origin: string;
  /** Aborts when the server crashes. */
  crashed: AbortSignal;
  /** From its start until it first answered. */
  readyMs(): number | undefined;
  /** Resolves with why it never became ready, if so. */
  ready(): Promise<Failure | undefined>;
  /** How it crashed and the end of its log, if it did. After a failed launch, its health is checked as well. */
  crash(launchFailed: boolean): Promise<Failure | undefined>;
  stop(): Promise<void>;
}

/** Undefined when the URL answers 2xx, else what happened. */
async function checkHealth(url: URL, signal: AbortSignal, ms = HEALTH_TIMEOUT_MS): Promise<string | undefined> {
  const controller = new AbortController();
  const answer = fetch(url, { signal: controller.signal, redirect: 'manual' }).then(
    ({ ok, status }) => (ok ? undefined : `HTTP ${status}`),
    (error) => String(error.cause?.code ?? messageOf(error.cause ?? error)),
  );
  const outcome = await withTimeout(answer, ms, signal);
  controller.abort();
  return outcome === 'late' || outcome === 'aborted' ? 'no answer' : outcome;
}

export function httpUrl(key: string, text: string, env: NodeJS.ProcessEnv): URL {
  const url = expand(text, env);
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url);
  throw new InputError(`\`${key}\` is not an http URL once its variables are filled in: ${text}`);
}

/** The caller must `stop` the server, whether or not it becomes ready. */
export async function startServer(
  server: Server,
  suite: Suite,
  variables: Record<string, string>,
  outer: CleanupShell,
): Promise<LiveServer> {
  const { signal } = outer;
  const shell = withVariables(outer, variables);
  const url = httpUrl('server.ready', server.ready, shell.env);
  // Its answer would pass for our server's, and the wrong code would be measured.
  for (const since = performance.now(); !(await checkHealth(url, signal, PORT_RELEASE_MS)); await sleep(POLL_MS)) {
    if (performance.now() - since < PORT_RELEASE_MS) continue;
    const advice = server.ready.includes('PERF_PORT') ? 'Check that `stop` ends it' : 'Serve on `$PERF_PORT`';
    throw new InputError(`another server already answers at ${server.ready}. ${advice}.`);
  }
  if (signal.aborted) throw new InputError(CANCELLED.cause);

  const startedAt = performance.now();
  let readyMs: number | undefined;
  const section = shell.log.section(
    `The log of ${suite.name}'s server, at ${variables.PERF_COMMIT?.slice(0, 7) || 'no commit'}`,
  );
  let logEnd = '';
  const output = (text: string): void => {
    logEnd += text;
    if (logEnd.length > 2 * SEARCHED_CHARACTERS) logEnd = logEnd.slice(-SEARCHED_CHARACTERS);
    section.output(text);
  };
  const running = start(server.run, { ...shell, log: { ...shell.log, output } });
  const cleanup = {
    what: `the \`stop\` of ${suite.name}'s server`,
    variables,
    cancelDeadlineMs: STOP_CANCEL_DEADLINE_MS,
  };
  const runStop = server.stop
    ? registerCleanup({ ...cleanup, command: server.stop, timeout: suite.timeout }, outer)
    : undefined;

  const crashed = new AbortController();
  let served = false;
  // Exit code 0 is no crash where the command only starts something else, as `docker run -d` does.
  const detached = async (): Promise<boolean> =>
    served ? !(await checkHealth(url, signal)) : !!(server.stop ?? suite.teardown) || running.alive();
  let exited = false;
  const onExit = async (failure?: Exit): Promise<void> => {
    exited = true;
    if (failure || !(await detached())) crashed.abort(failure?.phrase ?? 'ended with exit code 0');
  };
  const exitHandled = running.exited.then(onExit);
  const describeCrash = async (when: string): Promise<Failure> => {
    await running.flush();
    const why = errorLine(logEnd);
    return running.failure(
      'crash',
      `the server ${crashed.signal.reason} ${when}${why ? `. It logged \`${why}\`` : ''}`,
    );
  };

  return {
    origin: url.origin,
    crashed: crashed.signal,
    readyMs: () => readyMs,
    async ready(): Promise<Failure | undefined> {
      const deadline = performance.now() + server.timeout;
      const until = AbortSignal.any([signal, crashed.signal]);
      let [last, nextProgress] = ['no answer', PROGRESS_MS];
      while (performance.now() < deadline && !until.aborted) {
        const answer = await checkHealth(url, until, deadline - performance.now());
        if (!answer) {
          served = true;
          readyMs = performance.now() - startedAt;
          return undefined;
        }
        if (answer !== 'no answer') last = answer;
        if (performance.now() - startedAt > nextProgress) {
          shell.log.info(`The server is not ready yet, after ${describeDuration(performance.now() - startedAt)}.`);
          nextProgress += PROGRESS_MS;
        }
        await sleep(POLL_MS);
        if (exited) await onExit();
      }
      if (crashed.signal.aborted) return describeCrash('before it was ready');
      const waited = describeDuration(server.timeout);
      return running.failure('hang', `the server timed out: not ready after ${waited} (${server.ready} gave ${last})`);
    },
    async crash(launchFailed): Promise<Failure | undefined> {
      const answer = launchFailed && !crashed.signal.aborted && (await checkHealth(url, signal));
      if (answer) {
        await withTimeout(exitHandled, EXIT_WAIT_MS, signal);
        crashed.abort(`stopped answering (${server.ready} gave ${answer})`);
      }
      return crashed.signal.aborted ? describeCrash('while it was serving') : undefined;
    },
    async stop(): Promise<void> {
      served = false;
      try {
        await runStop?.();
      } finally {
        await running.end(server.ending);
        section.close();
      }
    },
  };
}
