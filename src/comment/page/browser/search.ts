/** What may stand beside a whole `name=value` inside a benchmark's name. */
const BEFORE = '(?<![\\p{L}\\p{N}_])';
const AFTER = '(?![\\p{L}\\p{N}_]|[.-][\\p{L}\\p{N}])';

/**
 * Whether a text in lower case has every word of the query. A word is found anywhere, but `name=value` only whole, so
 * `batch=1` is neither `batch=16` nor `max_batch=1`. `batch = 1` and `batch: 1` mean the same.
 */
export function searchTest(query: string): (text: string) => boolean {
  const words =
    query
      .toLowerCase()
      .replace(/\s*=\s*|:\s+/g, '=')
      .match(/\S+/g) ?? [];
  const patterns = words.map((word) => {
    const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    const pair = /^[\p{L}\p{N}_].*[=:][\p{L}\p{N}_.+-]+$/u.test(word) && !word.includes('::');
    return new RegExp(pair ? BEFORE + literal.replace(/[=:]/g, '[=:]') + AFTER : literal, 'u');
  });
  return (text) => patterns.every((pattern) => pattern.test(text));
}
