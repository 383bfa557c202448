import { createHash } from 'node:crypto';

/** Each is one token in the usual vocabularies. They are equally long for tokenizers that fall back to bytes. */
const WORDS = (
  'time year work life hand part case week home room book word side kind head game ' +
  'line city name team idea body face door food land plan road rule film tree fire'
).split(' ');

const SHORT_PROBE_WORDS = 8;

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
export async function calibrateWords(
  seed: number,
  count: (text: string) => Promise<number>,
): Promise<(tokens: number) => number> {
  const short = promptText(seed, -1, SHORT_PROBE_WORDS);
  const few = await count(short);
  const many = await count(`${promptText(seed, -2, WORDS.length)} ${short}`);
  if (many <= few) return (tokens) => tokens;
  return (tokens) => Math.max(1, Math.round(SHORT_PROBE_WORDS + ((tokens - few) * WORDS.length) / (many - few)));
}
