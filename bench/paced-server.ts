// An OpenAI-style server with known delays, forked with the arguments TTFT_MS GAP_MS [STALL_AT STALL_MS].
// When request number STALL_AT comes, the whole process stops for STALL_MS, as an engine does that compiles a kernel.
// With $SLOTS, it serves that many requests at once, and the others wait in order.
// GET /truth gives, and forgets, what it really did. With no gap it sends tokens in bulk, to outrun any client.
import { createServer, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';

const [ttft = 0, gap = 0, stallAt = 0, stallMs = 0] = process.argv.slice(2).map(Number);
const event = (chunk: object): string => `data: ${JSON.stringify(chunk)}\n\n`;
const TOKEN = event({
  id: 'cmpl-0123456789abcdef0123456789abcdef',
  object: 'text_completion',
  created: 1_700_000_000,
  model: 'paced',
  choices: [{ index: 0, text: ' word', logprobs: null, finish_reason: null, stop_reason: null }],
  usage: null,
});

/** For each request, the times of its arrival and then of each token, by this process's clock. */
let truth: number[][] = [];
let received = 0;

/** When each slot is next free. It is worked out and not observed, so a late timer does not lower the capacity. */
const slots = new Float64Array(Number(process.env.SLOTS ?? 0));

function waitForSlot(arrived: number, tokens: number): number {
  if (slots.length === 0) return 0;
  const start = Math.max(arrived, slots[received % slots.length] ?? 0);
  slots[received % slots.length] = start + ttft + gap * (tokens - 1);
  return start - arrived;
}

function stream(response: ServerResponse, arrived: number, words: number, tokens: number): void {
  const times = [arrived];
  const next = (): void => {
    for (let burst = gap > 0 ? 1 : 16; burst > 0 && times.length <= tokens; burst--) {
      times.push(performance.now());
      response.write(TOKEN);
    }
    if (times.length <= tokens) {
      if (gap > 0) setTimeout(next, gap);
      else setImmediate(next);
      return;
    }
    if (tokens > 1) truth.push(times);
    response.end(
      `${event({ choices: [], usage: { prompt_tokens: words, completion_tokens: tokens } })}data: [DONE]\n\n`,
    );
  };
  setTimeout(next, tokens > 1 ? waitForSlot(arrived, tokens) + ttft : 0);
}

const server = createServer(async (request, response) => {
  const arrived = performance.now();
  if (request.method === 'POST') {
    const { prompt, max_tokens } = (await json(request)) as { prompt: string; max_tokens: number };
    if (max_tokens > 1 && ++received === stallAt) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs);
    stream(response, arrived, prompt.split(' ').length, max_tokens);
    return;
  }
  response.end(JSON.stringify(truth));
  if (request.url === '/truth') truth = [];
});
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => process.send?.(server.address()));
