import { stripVTControlCharacters } from 'node:util';
import { clip } from '../../model/text.ts';

const KEPT_CHARACTERS = 16_000;
const LINES = 20;
const LINE_LENGTH = 300;
const SHOWN_CHARACTERS = 2000;

/** The end of what a process printed. */
export interface Tail {
  add(text: string): void;
  /** The last lines as a terminal would have left them, without colours. */
  text(): string;
}

function plainLine(line: string): string {
  // A progress bar redraws itself after a carriage return.
  const drawn = stripVTControlCharacters(line).trimEnd().split('\r').at(-1) ?? '';
  const plain = drawn.replace(/[^\P{Cc}\t]/gu, '');
  return clip(plain, LINE_LENGTH);
}

export function openTail(): Tail {
  let kept = '';
  return {
    add(text): void {
      kept = (kept + text.slice(-KEPT_CHARACTERS)).slice(-KEPT_CHARACTERS);
    },
    text(): string {
      const lines = kept.split('\n').map(plainLine).filter(Boolean).slice(-LINES);
      while (lines.join('\n').length > SHOWN_CHARACTERS) lines.shift();
      return lines.join('\n');
    },
  };
}
