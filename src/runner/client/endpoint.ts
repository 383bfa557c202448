import type { RequestOptions } from 'node:http';
import type { Client } from '../../config/config.ts';
import { messageOf } from '../../model/errors.ts';
import type { Params } from '../../model/params.ts';
import type { Load } from './load.ts';
import type { Prompt } from './prompt-file.ts';
import { type Completion, exchange, streamCompletion } from './stream.ts';

export interface Target {
  client: Client;
  params: Params;
  /** With or without `/v1`. */
  url: URL;
  /** The suite started this server for the case, so a `model` axis need not be a name that it serves under. */
  ownServer: boolean;
  apiKey: string | undefined;
}

/** Sends one request, which an error calls `what`. `overrides` apply after the config's `body`. */
export type Ask = (what: string, prompt: Prompt, tokens: number, overrides?: Load['body']) => Promise<Completion>;

function route(url: URL, path: string): URL {
  const root = url.pathname.replace(/(\/v1(\/chat)?(\/completions)?)?\/?$/, '');
  return Object.assign(new URL(url), { pathname: `${root}/v1/${path}` });
}

async function listModels(url: URL, options: RequestOptions): Promise<unknown[]> {
  let text = '';
  try {
    await exchange(route(url, 'models'), options, '', (piece) => {
      text += piece;
    });
    return JSON.parse(text).data.map((model: { id: unknown }) => model.id);
  } catch {
    // Not every server has the list or needs a name. One that does says so in answer to the first request.
    return [];
  }
}

async function modelOf({ client, params, url, ownServer }: Target, options: RequestOptions): Promise<unknown> {
  const axis = params.model === undefined ? undefined : String(params.model);
  if (axis === undefined) return client.model ?? (await listModels(url, options))[0];
  if (!ownServer) return axis;
  const listed = await listModels(url, options);
  return listed.includes(axis) ? axis : (client.model ?? listed[0] ?? axis);
}

/** `body` overrides the defaults, and its `null` removes one. */
function requestFields(
  api: Load['api'],
  { prompt, messages }: Prompt,
  tokens: number,
  body: Load['body'],
): Load['body'] {
  const fields: Load['body'] = {
    ...(messages || api === 'chat' ? { messages: messages ?? [{ role: 'user', content: prompt }] } : { prompt }),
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

export async function openEndpoint(target: Target, { api, body }: Load, signal: AbortSignal): Promise<Ask> {
  const { apiKey } = target;
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // A connection for each request: a reset of a reused one could not be told from a failure of the server.
  const options = { headers, signal, agent: false };
  const model = await modelOf(target, options);
  const [chat, completions] = [route(target.url, 'chat/completions'), route(target.url, 'completions')];
  return async (what, prompt, tokens, overrides) => {
    signal.throwIfAborted();
    const fields = requestFields(api, prompt, tokens, { model, ...body, ...overrides });
    const url = fields.messages ? chat : completions;
    const answer = await streamCompletion(url, options, JSON.stringify(fields)).catch((cause) => {
      throw new Error(`${what} to ${url.pathname} failed: ${messageOf(cause)}`, { cause });
    });
    if (answer.outputTokens >= tokens || !fields.ignore_eos) return answer;
    throw new Error(
      `${what} was short: ${answer.outputTokens} of ${tokens} tokens. The server must honour \`ignore_eos\`, and its context must hold prompt and output.`,
    );
  };
}
