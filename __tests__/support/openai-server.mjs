// An OpenAI-style server on $PERF_PORT. It notes its start in `starts` and each request in `requests`.
// The answer to a question that holds a number is `right`, unless the file `wrong` has a pattern for the number.
// A word is two tokens, and a chat template adds ten. $QUIRK makes it misbehave. Only the first $TEXT tokens get a chunk.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const { PERF_PORT, QUIRK, TTFT = 0, GAP = 1, TEXT = Infinity } = process.env;
const axes = Object.entries(process.env).filter(([name]) => name.startsWith('MATRIX_'));
appendFileSync('starts', `${JSON.stringify(Object.fromEntries(axes))}\n`);
appendFileSync('pids', `${process.pid}\n`);
const wrong = existsSync('wrong') && new RegExp(`^Q(${readFileSync('wrong', 'utf8')})$`);
let served = 0;
let open = 0;
let profile;

async function stream(request, response) {
  const body = await json(request);
  profile?.tokens.push(body.max_tokens);
  const chat = request.url === '/v1/chat/completions';
  const text = chat ? body.messages[0].content : body.prompt;
  const usage = { prompt_tokens: 2 * text.split(' ').length + (chat ? 10 : 0), completion_tokens: body.max_tokens };
  const { authorization } = request.headers;
  appendFileSync('requests', `${JSON.stringify({ ...body, text, usage, open: ++open, authorization })}\n`);
  const quirk = body.max_tokens > 1 && ++served >= 3 ? QUIRK : undefined;
  if (quirk === 'crash') {
    console.error('\x1b[31mCUDA out of memory\x1b[0m');
    process.exit(7);
  }
  if (quirk === 'hang') return;
  if (quirk === 'refuse') return response.writeHead(500).end('{"error": "queue is full"}');
  if (quirk === 'short') usage.completion_tokens -= 1;

  const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\r\n\r\n`);
  response.write(': ping\r\n\r\n');
  if (chat) send({ choices: [{ delta: { role: 'assistant', content: '' } }] });
  await sleep(Number(TTFT));
  if (wrong && /^Q\d+$/.test(text) && !wrong.test(text)) send({ choices: [{ text: 'right' }] });
  if (QUIRK === 'flood') response.write('data: {"choices": [{"text": "a"}]}\n\n'.repeat(body.max_tokens));
  if (QUIRK === 'one piece') send({ choices: [{ text: 'é'.repeat(body.max_tokens) }] });
  for (let token = 0; QUIRK !== 'flood' && QUIRK !== 'one piece' && token < usage.completion_tokens; token++) {
    if (token > 0) await sleep(Number(GAP));
    if (token < TEXT) send({ choices: [chat ? { delta: { content: 'é' } } : { text: 'é' }] });
  }
  open--;
  if (quirk === 'cut') return response.destroy();
  if (quirk === 'error') send({ error: { message: 'engine is dead' } });
  if (quirk === 'garbage') response.write('data: <html>\n\n');
  send({ choices: [{ finish_reason: 'length' }] });
  if (quirk !== 'no usage') send({ choices: [], usage });
  response.end('data: [DONE]\r\n\r\n');
}

/** The profiling routes of the engine that $ROUTES names. Its trace lists the output lengths that were asked for. */
async function route(request, response) {
  const { ROUTES, VLLM_TORCH_PROFILER_DIR } = process.env;
  if (!ROUTES) return response.writeHead(404).end();
  const folder = ROUTES === 'vllm' ? VLLM_TORCH_PROFILER_DIR : (await json(request)).output_dir;
  if (request.url === '/start_profile') profile = { folder, tokens: [] };
  else writeFileSync(`${profile.folder}/trace.json`, JSON.stringify(profile.tokens));
  response.end();
}

createServer((request, response) => {
  if (request.url.endsWith('_profile')) route(request, response);
  else if (request.method === 'POST') stream(request, response);
  else response.end(JSON.stringify({ data: [{ id: 'first' }, { id: 'second' }] }));
}).listen(Number(PERF_PORT), '127.0.0.1');
