import { SAVE_AS_UTF8, UNDECODED } from './text.ts';

/** The decimal mark of a file, where its other numbers settle it. */
export type DecimalMark = '.' | ',' | undefined;

const PLAIN = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const DECIMAL_COMMA = /^[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;

/** `1,234` and `1.234` are each a thousand times more in one locale than in another. */
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

function tidy(text: string): string {
  return text
    .normalize('NFKC')
    .trim()
    .replace('−', '-')
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, '');
}

/** The mark that the unambiguous numbers among `texts` use; `fallback` if none has one; undefined if they disagree. */
export function decimalMarkOf(texts: Iterable<string>, fallback?: DecimalMark): DecimalMark {
  const marks = new Set<DecimalMark>();
  for (const given of texts) {
    if (given.length > 40 || !/[.,]/.test(given)) continue;
    const text = PLAIN.test(given) ? given : tidy(given);
    if (EITHER.test(text)) continue;
    if (PLAIN.test(text) || GROUPED.test(text)) marks.add('.');
    else if (text.includes(',') && DECIMAL_COMMA.test(text)) marks.add(',');
  }
  return marks.size > 1 ? undefined : ([...marks][0] ?? fallback);
}

/** The number that a text spells. Any other text, and one that could be either of two numbers, comes back as it is. */
export function numeral(given: string, mark?: DecimalMark): number | string {
  if (given.length > 40) return given;
  if (mark !== ',' && PLAIN.test(given)) return Number(given);
  if (/^[a-hj-mo-z]/i.test(given)) return given;
  const text = tidy(given);
  if (/^[-+]?(nan|inf|infinity|∞)$/i.test(text)) return Number.POSITIVE_INFINITY;
  const either = EITHER.test(text);
  if (either && !mark && text.includes(',')) return given;
  if (!(either && mark === ',') && (PLAIN.test(text) || GROUPED.test(text))) return Number(text.replaceAll(',', ''));
  return DECIMAL_COMMA.test(text) ? Number(text.replaceAll('.', '').replace(',', '.')) : given;
}

/** A sentence to add to "… is not a number", where the text comes close to being one. */
export function whyNoNumber(text: string): string {
  if (text.includes(UNDECODED)) return ` ${SAVE_AS_UTF8}`;
  if (typeof numeral(text) === 'number') return ' Write it without quotes.';
  return EITHER.test(tidy(text.replace(/ ?[a-zµμ/]{1,12}$/i, '')))
    ? ' Its comma is ambiguous: it may be a decimal comma or a thousands separator. Use a decimal point and no separator.'
    : '';
}
