import { createHash } from 'node:crypto';
import type { Ask } from './endpoint.ts';
import type { Load } from './load.ts';
import type { Prompt } from './prompt-file.ts';
import { uniformDraws } from './random.ts';

/** Each is one token in the usual vocabularies. They are equally long for tokenizers that fall back to bytes. */
const WORDS = (
  'time year work life hand part case week home room book word side kind head game ' +
  'line city name team idea body face door food land plan road rule film tree fire'
).split(' ');

const SHORT_PROBE_WORDS = 8;
/** The request number that the shared prefix is drawn with. No real request has it. */
const PREFIX_DRAW = -3;
/** Several hundred million different tags. */
const TAG_WORDS = 6;

/** A text that depends on nothing but its arguments. Each word comes equally often, so that lengths do not vary. */
export function promptText(seed: number, request: number, words: number): string {
  const random = createHash('shake256', { outputLength: words }).update(`${seed} ${request}`).digest();
  let unused: string[] = [];
  return Array.from(random, (byte) => {
    if (unused.length === 0) unused = [...WORDS];
    return unused.splice(byte % unused.length, 1)[0];
  }).join(' ');
}

/**
 * How many words make a prompt of so many tokens, chat template included. We have no tokenizer, so the server is asked to
 * count two texts that differ by every word once.
 */
async function calibrateWords(
  seed: number,
  count: (text: string) => Promise<number>,
): Promise<(tokens: number) => number> {
  const short = promptText(seed, -1, SHORT_PROBE_WORDS);
  const few = await count(short);
  const many = await count(`${promptText(seed, -2, WORDS.length)} ${short}`);
  if (many <= few) return (tokens) => tokens;
  return (tokens) => Math.max(1, Math.round(SHORT_PROBE_WORDS + ((tokens - few) * WORDS.length) / (many - few)));
}

/**
 * One prompt from each of `count` equal parts of `byLength`, shuffled. A plain sample of long and short prompts would
 * make one launch much more work than the next.
 */
function sample(byLength: readonly Prompt[], count: number, name: string): Prompt[] {
  const draws = uniformDraws(name, 2 * count);
  const partStart = (part: number): number => Math.floor((part * byLength.length) / count);
  return Array.from({ length: count }, (_, part) => {
    const index = partStart(part) + Math.floor((draws[part] ?? 0) * (partStart(part + 1) - partStart(part)));
    return { prompt: byLength[index] ?? {}, place: draws[count + part] ?? 0 };
  })
    .sort((a, b) => a.place - b.place)
    .map(({ prompt }) => prompt);
}

function startingWith(text: string, { prompt, messages }: Prompt): Prompt {
  const [first, ...rest] = messages ?? [];
  if (!first) return { prompt: text + prompt };
  const content = Array.isArray(first.content)
    ? [{ type: 'text', text }, ...first.content]
    : text + (first.content ?? '');
  return { messages: [{ ...first, content }, ...rest] };
}

/** Gives the prompts of a launch's next so many requests, by their number. None is in the server's prefix cache. */
export type NextPrompts = (requests: number) => (request: number) => Prompt;

/** `seed` chooses among the file's prompts, and `textSeed` the random words. */
export async function openPrompts(
  { file, prompt, prefix }: Load,
  seed: number,
  ask: Ask,
  textSeed = seed,
): Promise<NextPrompts> {
  const trial = async (text: string): Promise<number> =>
    (await ask('a trial request', { prompt: text }, 1)).promptTokens;
  const wordsFor = file && !prefix ? (): number => 0 : await calibrateWords(seed, trial);
  const words = wordsFor(prompt);
  const sharedWords = wordsFor(prompt + (prefix ?? 0)) - words;
  const shared = sharedWords > 0 ? `${promptText(textSeed, PREFIX_DRAW, sharedWords)} ` : '';
  // Otherwise the first requests would race to fill the prefix cache, and how many of them miss it would be noise.
  if (shared) await trial(shared.trimEnd());

  const byLength = file?.prompts
    .map((one) => ({ one, length: (one.prompt ?? JSON.stringify(one.messages)).length }))
    .sort((a, b) => a.length - b.length)
    .map(({ one }) => one);
  let sent = 0;
  return (requests) => {
    const first = sent;
    sent += requests;
    if (!byLength) return (request) => ({ prompt: shared + promptText(textSeed, first + request, words) });
    // Each pass through the file has a tag of its own. Prompts that begin alike still share the cache within a pass.
    const tagged: Prompt[] = [];
    while (tagged.length < requests) {
      const pass = first + tagged.length;
      const tag = `${shared}${promptText(textSeed, pass, TAG_WORDS)}\n`;
      const chosen = sample(byLength, Math.min(byLength.length, requests - tagged.length), `${seed} ${pass} prompts`);
      for (const one of chosen) tagged.push(startingWith(tag, one));
    }
    return (request) => tagged[request] ?? {};
  };
}
