import { setTimeout as sleep } from 'node:timers/promises';
import type { Server, Suite } from '../config/config.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { describeDuration } from '../model/numbers.ts';
import { expand } from './environment.ts';
import { type Job, registerCleanup, withVariables } from './process/cleanup.ts';
import { CANCELLED, type Fault, start } from './process/command.ts';
import { within } from './process/timeout.ts';

const POLL_MS = 100;
/** Some engines generate a token to answer their health check. */
const PROBE_TIMEOUT_MS = 30_000;
/** For a predecessor that is still shutting down. */
const VACATE_MS = 3000;
/** A client notices a crash before the server's process has exited. */
const DYING_MS = 2000;
const STOP_LAST_CALL_MS = 2000;

export interface LiveServer {
  /** Where it answers: `http://127.0.0.1:8000`. */
  origin: string;
  /** Aborts when the server dies. */
  died: AbortSignal;
  /** Resolves with why it never became ready, if so. */
  ready(): Promise<string | undefined>;
  /** How it died and the end of its log, if it did. After a `suspicious` launch, it looks harder. */
  death(suspicious: boolean): Promise<string | undefined>;
  stop(): Promise<void>;
}

/** Undefined when the URL answers 2xx, else what happened. */
async function probe(url: URL, signal: AbortSignal, ms = PROBE_TIMEOUT_MS): Promise<string | undefined> {
  const controller = new AbortController();
  const answer = fetch(url, { signal: controller.signal, redirect: 'manual' }).then(
    ({ ok, status }) => (ok ? undefined : `HTTP ${status}`),
    (error) => String(error.cause?.code ?? messageOf(error.cause ?? error)),
  );
  const outcome = await within(answer, ms, signal);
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
  job: Job,
): Promise<LiveServer> {
  const { signal } = job;
  const shell = withVariables(job, variables);
  const url = httpUrl('server.ready', server.ready, shell.env);
  // Its answer would pass for our server's, and the wrong code would be measured.
  for (const since = performance.now(); !(await probe(url, signal, VACATE_MS)); await sleep(POLL_MS)) {
    if (performance.now() - since < VACATE_MS) continue;
    const advice = server.ready.includes('PERF_PORT') ? 'Check that `stop` ends it' : 'Serve on `$PERF_PORT`';
    throw new InputError(`another server already answers at ${server.ready}. ${advice}.`);
  }
  if (signal.aborted) throw new InputError(CANCELLED);

  const running = start(server.run, shell);
  const cleanup = { what: `the \`stop\` of ${suite.name}'s server`, variables, cancelDeadlineMs: STOP_LAST_CALL_MS };
  const runStop = server.stop
    ? registerCleanup({ ...cleanup, command: server.stop, timeout: suite.timeout }, job)
    : undefined;

  const life = new AbortController();
  let served = false;
  // Exit code 0 is no death where the command only starts something else, as `docker run -d` does.
  const detached = async (): Promise<boolean> =>
    served ? !(await probe(url, signal)) : !!(server.stop ?? suite.teardown) || running.alive();
  let exited = false;
  const judge = async (fault?: Fault): Promise<void> => {
    exited = true;
    if (fault || !(await detached())) life.abort(fault?.phrase ?? 'ended with exit code 0');
  };
  const judged = running.exited.then(judge);
  const obituary = async (when: string): Promise<string> => {
    await running.flush();
    return running.explain(`the server ${life.signal.reason} ${when}`);
  };

  return {
    origin: url.origin,
    died: life.signal,
    async ready(): Promise<string | undefined> {
      const deadline = performance.now() + server.timeout;
      const until = AbortSignal.any([signal, life.signal]);
      let last = 'no answer';
      while (performance.now() < deadline && !until.aborted) {
        const answer = await probe(url, until, deadline - performance.now());
        if (!answer) {
          served = true;
          return undefined;
        }
        if (answer !== 'no answer') last = answer;
        await sleep(POLL_MS);
        if (exited) await judge();
      }
      if (life.signal.aborted) return obituary('before it was ready');
      const waited = describeDuration(server.timeout);
      return running.explain(`the server timed out: not ready after ${waited} (${server.ready} gave ${last})`);
    },
    async death(suspicious): Promise<string | undefined> {
      const answer = suspicious && !life.signal.aborted && (await probe(url, signal));
      if (answer) {
        await within(judged, DYING_MS, signal);
        life.abort(`stopped answering (${server.ready} gave ${answer})`);
      }
      return life.signal.aborted ? obituary('while it was serving') : undefined;
    },
    async stop(): Promise<void> {
      served = false;
      try {
        await runStop?.();
      } finally {
        await running.end();
      }
    },
  };
}
