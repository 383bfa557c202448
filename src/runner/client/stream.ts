import { request as http, type IncomingMessage, type RequestOptions } from 'node:http';
import { request as https } from 'node:https';
import { createParser } from 'eventsource-parser';
import { clip } from '../../model/text.ts';

const SHOWN_CHARACTERS = 300;

/** One streamed answer. Times are `performance.now()`. */
export interface Completion {
  /** When the request left or, at a rate, when it was due. */
  sent: number;
  /** When each chunk of tokens came. Never empty. */
  arrivals: number[];
  /** When the finish reason came. Tokens with no text may have had no chunk before it. */
  ended: number;
  promptTokens: number;
  outputTokens: number;
  /** All that was generated, reasoning included. */
  text: string;
  /** The same without the reasoning. */
  reply: string;
}

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, body: string) {
    super(`HTTP ${status} ${excerpt(body)}`.trim());
    this.status = status;
  }
}

interface Choice {
  text?: string;
  delta?: { role?: string; content?: string; reasoning?: string; reasoning_content?: string };
  finish_reason?: string | null;
}

interface Chunk {
  choices?: Choice[];
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
  error?: unknown;
}

function excerpt(text: string): string {
  return clip(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), SHOWN_CHARACTERS);
}

function parseChunk(data: string): Chunk {
  let chunk: Chunk;
  try {
    chunk = JSON.parse(data) ?? {};
  } catch {
    throw new Error(`an event is not JSON: ${excerpt(data)}`);
  }
  if (chunk.error) throw new Error(`the server reported ${excerpt(JSON.stringify(chunk.error))}`);
  return chunk;
}

/** Follows the events of one answer. */
function openCompletion(): { add(data: string): void; finish(sent: number): Completion } {
  const arrivals: number[] = [];
  let usage: Chunk['usage'];
  let [finished, closedEmpty] = [false, false];
  let [generated, reply] = ['', ''];
  return {
    add(data): void {
      if (data === '[DONE]') return;
      const now = performance.now();
      const chunk = parseChunk(data);
      usage = chunk.usage ?? usage;
      const choice = chunk.choices?.[0];
      if (!choice) return;
      const { text, delta, finish_reason } = choice;
      const piece = text || (delta?.reasoning || delta?.reasoning_content || '') + (delta?.content ?? '');
      const empty = !piece;
      generated += piece;
      reply += text || (delta?.content ?? '');
      if (empty && finished) return;
      // Some servers announce the role before they have read the prompt.
      if (empty && delta?.role && !finish_reason && arrivals.length === 0) return;
      if (finish_reason === 'error' || finish_reason === 'abort')
        throw new Error(`it finished with "${finish_reason}"`);
      finished = !!finish_reason;
      closedEmpty = empty && finished;
      arrivals.push(now);
    },
    finish(sent): Completion {
      const ended = arrivals.at(-1);
      if (ended === undefined) throw new Error('the answer was not a stream of tokens');
      const [promptTokens, outputTokens] = [usage?.prompt_tokens, usage?.completion_tokens];
      if (typeof promptTokens !== 'number' || typeof outputTokens !== 'number') {
        throw new Error('the stream ended without `usage`. The server must support `stream_options.include_usage`');
      }
      // An empty last chunk is either a token with no text or only the end of the stream. It is a token if the count needs it.
      if (closedEmpty && arrivals.length > 1 && arrivals.length !== outputTokens) arrivals.pop();
      return { sent, arrivals, ended, promptTokens, outputTokens, text: generated, reply };
    },
  };
}

/**
 * Sends a request, and hands each piece of a 200 answer to `onText`. Resolves with the time at which the connection
 * stood and the request left. It does not use `fetch`, which gives up on a server that is silent for five minutes.
 */
export function exchange(
  url: URL,
  options: RequestOptions,
  body: string,
  onText: (text: string) => void,
): Promise<number> {
  return new Promise((resolve, reject) => {
    let sent = performance.now();
    const connected = (): void => {
      sent = performance.now();
    };
    const receive = (response: IncomingMessage): void => {
      const ok = response.statusCode === 200;
      let refusal = '';
      response.setEncoding('utf8').on('data', (text: string) => {
        try {
          if (ok) onText(text);
          else refusal = clip(refusal + text, SHOWN_CHARACTERS);
        } catch (error) {
          reject(error);
          response.destroy();
        }
      });
      response.on('error', () => reject(new Error('the connection was cut before the answer was complete')));
      response.on('end', () => (ok ? resolve(sent) : reject(new HttpError(response.statusCode ?? 0, refusal))));
    };
    (url.protocol === 'https:' ? https : http)(url, options, receive)
      .on('socket', (socket) => socket.prependOnceListener('connect', connected))
      .on('error', (error: NodeJS.ErrnoException) => reject(new Error(error.message || error.code)))
      .end(body);
  });
}

/** Posts a request for a streamed answer, and times it. */
export async function streamCompletion(url: URL, options: RequestOptions, body: string): Promise<Completion> {
  const answer = openCompletion();
  const parser = createParser({ onEvent: ({ data }) => answer.add(data) });
  const sent = await exchange(url, { ...options, method: 'POST' }, body, parser.feed);
  parser.feed('\n\n');
  return answer.finish(sent);
}
