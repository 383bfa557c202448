import { clip, oneLine } from '../model/text.ts';

/**
 * Users' text reaches GitHub's markdown only through here. A code span is the one construct in which nothing is
 * markup: backslashes and entities stop neither mentions nor issue links.
 */

/** What markdown, or GitHub's links, mentions, emoji and math, could take for its own. */
const HAZARD = /[\\`*_[\]<>|~&$@#]|:\S|www\.|GH-\d/i;

/** A span from `quote`, with the punctuation of the sentence around it. */
const QUOTED = /^(\(?)`([^`]+)`([.,;:)]*)$/;

function fence(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function code(text: string, length = 200): string {
  const line = clip(oneLine(text).trim(), length);
  if (!line) return '';
  const ticks = fence(line, 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** Plain text on one line, in which only `code spans` are markup. Any word that is not plain becomes one. */
export function prose(text: string, length = 700): string {
  return clip(oneLine(text).trim(), length).replace(/(?:`[^`]*`|\S)+/g, (word) => {
    const [, before, quoted, after] = QUOTED.exec(word) ?? [];
    if (quoted) return `${before}${code(quoted, length)}${after}`;
    return HAZARD.test(word) ? code(word, length) : word;
  });
}

export function block(text: string, length: number): string {
  const body = clip(text.replace(/[^\t\n]+/g, oneLine), length);
  const ticks = fence(body, 3);
  return `${ticks}\n${body}\n${ticks}`;
}

/** A pipe ends a cell even inside a code span. Parsers differ on one after a backslash, so the two are kept apart. */
export function cell(markdown: string): string {
  return markdown.replaceAll('\\|', '\\\u200b|').replaceAll('|', '\\|');
}
