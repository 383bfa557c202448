import { setMaxListeners } from 'node:events';
import type { RequestOptions } from 'node:http';
import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Client } from '../../config/config.ts';
import { messageOf } from '../../model/errors.ts';
import { describeDuration } from '../../model/numbers.ts';
import type { Params } from '../../model/params.ts';
import type { Benchmark } from '../../model/run.ts';
import { withTimeout } from '../process/timeout.ts';
import { type Load, loadOf } from './load.ts';
import { summarize } from './metrics.ts';
import { promptText, wordsFor } from './prompts.ts';
import { type Completion, exchange, streamCompletion } from './stream.ts';

/** The share of the time for which the client may be busy. Beyond it, chunks queue up before they are timed. */
export const BUSY_LIMIT = 0.45;

export interface ClientLaunch {
  client: Client;
  params: Params;
  /** With or without `/v1`. */
  url: URL;
  /** The suite started this server for the case, so a `model` axis need not be a name that it serves under. */
  ownServer: boolean;
  apiKey: string | undefined;
  seed: number;
  timeout: number;
  signal: AbortSignal;
}

export interface ClientResult {
  benchmark: Benchmark;
  /** The share of the time for which the client was not waiting for the server. */
  busy: number;
}

function endpoint(url: URL, path: string): URL {
  const root = url.pathname.replace(/(\/v1(\/chat)?(\/completions)?)?\/?$/, '');
  return Object.assign(new URL(url), { pathname: `${root}/v1/${path}` });
}

async function listModels(url: URL, options: RequestOptions): Promise<unknown[]> {
  let text = '';
  try {
    await exchange(endpoint(url, 'models'), options, '', (piece) => {
      text += piece;
    });
    return JSON.parse(text).data.map((model: { id: unknown }) => model.id);
  } catch {
    // Not every server has the list or needs a name. One that does says so in answer to the first request.
    return [];
  }
}

async function modelOf({ client, params, url, ownServer }: ClientLaunch, options: RequestOptions): Promise<unknown> {
  const axis = params.model === undefined ? undefined : String(params.model);
  if (axis === undefined) return client.model ?? (await listModels(url, options))[0];
  if (!ownServer) return axis;
  const listed = await listModels(url, options);
  return listed.includes(axis) ? axis : (client.model ?? listed[0] ?? axis);
}

/** Keeps `concurrency` requests in flight until all are answered. The first failure rejects. */
async function generate(load: Load, ask: (request: number) => Promise<Completion>): Promise<Completion[]> {
  const answers: Completion[] = [];
  let next = 0;
  // One start a turn: opening every connection at once would add the client's own work to the first wave's latency.
  let turn: Promise<void> = Promise.resolve();
  const slot = async (): Promise<void> => {
    while (next < load.requests) {
      const request = next++;
      turn = turn.then(() => nextTurn());
      await turn;
      answers.push(await ask(request));
    }
  };
  await Promise.all(Array.from({ length: load.concurrency }, slot));
  return answers;
}

async function measureLoad(launch: ClientLaunch, load: Load, signal: AbortSignal): Promise<ClientResult> {
  const { apiKey, seed } = launch;
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // A connection for each request: a reset of a reused one could not be told from a failure of the server.
  const options = { headers, signal, agent: false };
  const chat = load.api === 'chat';
  const url = endpoint(launch.url, chat ? 'chat/completions' : 'completions');
  const model = await modelOf(launch, options);

  const ask = async (what: string, text: string, tokens: number): Promise<Completion> => {
    signal.throwIfAborted();
    const body = JSON.stringify({
      model,
      ...(chat ? { messages: [{ role: 'user', content: text }] } : { prompt: text }),
      max_tokens: tokens,
      ignore_eos: true,
      temperature: 0,
      stream: true,
      stream_options: { include_usage: true },
    });
    const answer = await streamCompletion(url, options, body).catch((error) => {
      throw new Error(`${what} to ${url.pathname} failed: ${messageOf(error)}`);
    });
    if (answer.outputTokens >= tokens) return answer;
    throw new Error(
      `${what} was short: ${answer.outputTokens} of ${tokens} tokens. The server must honour \`ignore_eos\`, and its context must hold prompt and output.`,
    );
  };

  const words = await wordsFor(load.prompt, seed, async (text) => (await ask('a trial request', text, 1)).promptTokens);
  const before = performance.eventLoopUtilization();
  const started = performance.now();
  const answers = await generate(load, (request) =>
    ask(`request ${request + 1} of ${load.requests}`, promptText(seed, request, words), load.output),
  );
  const seconds = (performance.now() - started) / 1000;
  const busy = performance.eventLoopUtilization(before).utilization;
  return { benchmark: { benchmark: '', params: {}, settings: { ...load }, ...summarize(answers, seconds) }, busy };
}

/** Puts one case's load on an OpenAI-compatible server. */
export async function runClient(
  launch: ClientLaunch,
): Promise<ClientResult | { failure: string; interrupted?: boolean }> {
  const load = loadOf(launch.client, launch.params);
  const inFlight = new AbortController();
  setMaxListeners(2 * load.concurrency + 10, inFlight.signal);
  try {
    const outcome = await withTimeout(measureLoad(launch, load, inFlight.signal), launch.timeout, launch.signal);
    if (typeof outcome !== 'string') return outcome;
    const cause = outcome === 'late' ? `timed out after ${describeDuration(launch.timeout)}` : 'was interrupted';
    return { failure: `the client ${cause}`, interrupted: true };
  } catch (error) {
    return { failure: messageOf(error) };
  } finally {
    inFlight.abort();
  }
}
