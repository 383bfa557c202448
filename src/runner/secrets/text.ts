import { createHash } from 'node:crypto';
import { oneLine } from '../../model/text.ts';
import { hideShapes, LONG_RUN, looksRandom, MIN_SECRET_LENGTH } from './shapes.ts';
import type { Secret } from './variables.ts';

/** GitHub masks secrets in a job's log, but not in comments, issues or artifacts. */

export type Hide = (text: string) => string;

/** So few characters before an ellipsis may be the start of anything. */
const MIN_CLIPPED_LENGTH = 4;

/** In a longer text such as `user:password`, a value starts at any of the three bytes that base64 takes at a time. */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((skipped) => {
    const bytes = Buffer.from(value).subarray(skipped);
    return bytes.toString('base64', 0, bytes.length - (bytes.length % 3));
  });
}

/** The ways in which a program, a shell's trace or one of our own messages writes a value or a part of it. */
function spellingsOf(value: string): string[] {
  const password = /:\/\/[^\s/:@]*:([^\s/@]+)@/.exec(value)?.[1] ?? [];
  const parts = [value, ...value.split(/[\r\n]+/).map((line) => line.trim())].concat(password);
  const spellings = parts.flatMap((part) => [
    part,
    JSON.stringify(part).slice(1, -1),
    encodeURIComponent(part),
    part.replaceAll("'", `'\\''`),
    oneLine(part).replaceAll('`', "'"),
  ]);
  return [value, ...[...spellings, ...inBase64(value)].filter(({ length }) => length >= MIN_SECRET_LENGTH)];
}

/** Each spelling with its variable's name. The longest come first, since one may hold another. */
export function spellings(secrets: readonly Secret[]): Map<string, string> {
  const all = secrets.flatMap(({ name, value }) => spellingsOf(value).map((text) => [text, name] as const));
  return new Map(all.sort(([a], [b]) => b.length - a.length));
}

/** Replaces each value, the start of one that was clipped, and any random part of one. */
function replacer(secrets: readonly Secret[], show: (name: string, found: string) => string): Hide {
  if (secrets.length === 0) return String;
  const names = spellings(secrets);
  const whole = new RegExp([...names.keys()].map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'g');
  const lowered = [...names].map(([text, name]) => ({ text: text.toLowerCase(), name }));

  function hideClipped(before: string): string {
    let best = { at: before.length - MIN_CLIPPED_LENGTH + 1, name: '' };
    for (const [text, name] of names) {
      const start = text.slice(0, MIN_CLIPPED_LENGTH);
      let at = before.indexOf(start, before.length - text.length);
      while (at >= 0 && !text.startsWith(before.slice(at))) at = before.indexOf(start, at + 1);
      if (at >= 0 && at < best.at) best = { at, name };
    }
    return best.name ? before.slice(0, best.at) + show(best.name, before.slice(best.at)) : before;
  }

  function hidePart(run: string): string {
    const part = run.toLowerCase();
    const owner = looksRandom(run) && lowered.find(({ text }) => text.includes(part));
    return owner ? show(owner.name, run) : run;
  }

  return (text) =>
    text
      .replace(whole, (found) => show(names.get(found) ?? '', found))
      .split('…')
      .map((piece, index, all) => (index < all.length - 1 ? hideClipped(piece) : piece))
      .join('…')
      .replace(LONG_RUN, hidePart);
}

/** For commands, their output and messages: a value is shown as `$NAME`. */
export function textHider(secrets: readonly Secret[]): Hide {
  const hide = replacer(secrets, (name) => `$${name}`);
  return (text) => hideShapes(hide(text));
}

/**
 * For the names, parameters and settings of results. A name stays as it is. Any other value gets four digits of its
 * hash, which give nothing away, and keep apart what differed.
 */
export function identityHider(secrets: readonly Secret[]): Hide {
  const hide = replacer(
    secrets.filter(({ isName }) => !isName),
    (name, found) => `$${name}#${createHash('sha256').update(found).digest('hex').slice(0, 4)}`,
  );
  // Most names come up in every benchmark and launch.
  const known = new Map<string, string>();
  return (text) => {
    if (!known.has(text)) known.set(text, hide(text));
    return known.get(text) as string;
  };
}
