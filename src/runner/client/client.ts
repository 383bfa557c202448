import { setMaxListeners } from 'node:events';
import type { RequestOptions } from 'node:http';
import { performance } from 'node:perf_hooks';
import type { Client } from '../../config/config.ts';
import { messageOf } from '../../model/errors.ts';
import { type Failure, newFailure } from '../../model/failure.ts';
import { describeDuration } from '../../model/numbers.ts';
import type { Params } from '../../model/params.ts';
import type { Benchmark } from '../../model/run.ts';
import { withTimeout } from '../process/timeout.ts';
import { dispatch } from './arrivals.ts';
import { type Load, loadOf, settingsOf } from './load.ts';
import { digestOf, summarize } from './metrics.ts';
import { calibrateWords, promptText } from './prompts.ts';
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

/** The request number that the shared prefix is drawn with. No real request has it. */
const PREFIX_DRAW = -3;

/** The config's `body` overrides the defaults, and its `null` removes one. */
function requestFields({ api, body }: Load, model: unknown, text: string, tokens: number): Record<string, unknown> {
  const fields: Record<string, unknown> = {
    model,
    ...(api === 'chat' ? { messages: [{ role: 'user', content: text }] } : { prompt: text }),
    max_tokens: tokens,
    ignore_eos: true,
    temperature: 0,
    stream: true,
    ...body,
    stream_options: { ...(body.stream_options as object), include_usage: true },
    // vLLM refuses a minimum over the maximum, which the one-token trial requests would have.
    ...(typeof body.min_tokens === 'number' && { min_tokens: Math.min(body.min_tokens, tokens) }),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

async function measureLoad(launch: ClientLaunch, load: Load, signal: AbortSignal): Promise<ClientResult> {
  const { apiKey, seed } = launch;
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // A connection for each request: a reset of a reused one could not be told from a failure of the server.
  const options = { headers, signal, agent: false };
  const url = endpoint(launch.url, load.api === 'chat' ? 'chat/completions' : 'completions');
  const model = await modelOf(launch, options);

  const ask = async (what: string, text: string, tokens: number): Promise<Completion> => {
    signal.throwIfAborted();
    const fields = requestFields(load, model, text, tokens);
    const answer = await streamCompletion(url, options, JSON.stringify(fields)).catch((error) => {
      throw new Error(`${what} to ${url.pathname} failed: ${messageOf(error)}`);
    });
    if (answer.outputTokens >= tokens || !fields.ignore_eos) return answer;
    throw new Error(
      `${what} was short: ${answer.outputTokens} of ${tokens} tokens. The server must honour \`ignore_eos\`, and its context must hold prompt and output.`,
    );
  };

  const trial = async (text: string): Promise<number> => (await ask('a trial request', text, 1)).promptTokens;
  const wordsFor = await calibrateWords(seed, trial);
  const words = wordsFor(load.prompt);
  const shared = wordsFor(load.prompt + (load.prefix ?? 0)) - words;
  const prefix = shared > 0 ? `${promptText(seed, PREFIX_DRAW, shared)} ` : '';
  // Otherwise the first requests would race to fill the prefix cache, and how many of them miss it would be noise.
  if (prefix) await trial(prefix.trimEnd());

  const before = performance.eventLoopUtilization();
  const started = performance.now();
  const answers = await dispatch(load, seed, signal, async (request, due) => {
    const text = prefix + promptText(seed, request, words);
    const answer = await ask(`request ${request + 1} of ${load.requests}`, text, load.output);
    // From the time of sending, the wait behind a stalled server would be left out (coordinated omission).
    return { ...answer, sent: due ?? answer.sent };
  });
  const seconds = (performance.now() - started) / 1000;
  const busy = performance.eventLoopUtilization(before).utilization;
  const figures = { ...summarize(answers, seconds, load.goodput), digest: digestOf(answers) };
  return { benchmark: { benchmark: '', params: {}, settings: settingsOf(load), ...figures }, busy };
}

/** Puts one case's load on an OpenAI-compatible server. */
export async function runClient(launch: ClientLaunch): Promise<ClientResult | { failure: Failure }> {
  const load = loadOf(launch.client, launch.params);
  const arriving = load.rate ? (1000 * load.requests) / load.rate : 0;
  if (arriving >= launch.timeout) {
    const takes = `${load.requests} requests at ${load.rate} a second take ${describeDuration(arriving)}`;
    const cause = `${takes}, and \`timeout\` is ${describeDuration(launch.timeout)}. Raise it, or lower \`requests\``;
    return { failure: newFailure('invalid', cause) };
  }
  const inFlight = new AbortController();
  setMaxListeners(2 * (load.concurrency ?? load.requests) + 10, inFlight.signal);
  try {
    const outcome = await withTimeout(measureLoad(launch, load, inFlight.signal), launch.timeout, launch.signal);
    if (typeof outcome !== 'string') return outcome;
    if (outcome === 'aborted') return { failure: newFailure('cancelled', 'the client was interrupted') };
    return { failure: newFailure('hang', `the client timed out after ${describeDuration(launch.timeout)}`) };
  } catch (error) {
    return { failure: newFailure('invalid', messageOf(error)) };
  } finally {
    inFlight.abort();
  }
}
