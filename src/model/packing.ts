/**
 * Lists of numbers as lines of text, at about two characters a number.
 *
 * A line holds a power of ten, then each number as a multiple of it, written as the difference from the one before.
 * Each integer takes five bits a character, lowest first, with a sixth bit for "more follows". The characters run from
 * `?` to `~`, so a line is safe inside a script element.
 */

const FIRST = '?'.charCodeAt(0);
const NEWLINE = '\n'.charCodeAt(0);
/** Significant digits kept of a line's smallest number. */
const DIGITS = 4;
/** Digits of its largest number at most, so that differences stay exact. */
const WIDEST = 15;
/** Characters that one integer may take. */
const LONGEST = 11;

type List = readonly (number | null)[];

/** Returns the offset after what it wrote. Code 0 is null; 0, -1, 1, -2 are 1, 2, 3, 4, found with no branch. */
function put(bytes: Uint8Array, offset: number, integer: number): number {
  let at = offset;
  let code = Math.abs(2 * integer + 0.5) + 0.5;
  while (code >= 32) {
    bytes[at++] = FIRST + 32 + (code & 31);
    code = Math.floor(code / 32);
  }
  bytes[at++] = FIRST + code;
  return at;
}

/** Copies a list to `numbers`, with NaN for null, and returns its power of ten. */
function load(list: List, numbers: Float64Array): number {
  numbers.set(list as number[]);
  for (let i = list.indexOf(null); i >= 0; i = list.indexOf(null, i + 1)) numbers[i] = Number.NaN;
  let least = Number.MAX_VALUE;
  let most = 0;
  for (let i = 0, n = list.length; i < n; i++) {
    const size = Math.abs(numbers[i] as number);
    if (size > 0 && size < least) least = size;
    if (size > most && size <= Number.MAX_VALUE) most = size;
  }
  if (most === 0) return 0;
  return Math.max(-308, Math.floor(Math.log10(least)) + 1 - DIGITS, Math.floor(Math.log10(most)) + 1 - WIDEST);
}

function putLine(bytes: Uint8Array, offset: number, list: List, numbers: Float64Array): number {
  const exponent = load(list, numbers);
  const scale = 10 ** -exponent;
  let at = put(bytes, offset, exponent);
  let previous = 0;
  for (let i = 0, n = list.length; i < n; i++) {
    const multiple = Math.floor((numbers[i] as number) * scale + 0.5);
    if (Number.isFinite(multiple)) {
      at = put(bytes, at, multiple - previous);
      previous = multiple;
    } else bytes[at++] = FIRST;
  }
  bytes[at++] = NEWLINE;
  return at;
}

/** One line a list. What is not finite becomes null. */
export function pack(lists: readonly List[]): string {
  // Room for the worst case costs nothing, since memory that is never written is never mapped.
  const bytes = new Uint8Array(lists.reduce((room, list) => room + (list.length + 1) * LONGEST, 0));
  const numbers = new Float64Array(lists.reduce((most, list) => Math.max(most, list.length), 0));
  const end = lists.reduce((at, list) => putLine(bytes, at, list, numbers), 0);
  return new TextDecoder().decode(bytes.subarray(0, end));
}

/** The list behind one line of `pack`. */
export function unpack(line: string): (number | null)[] {
  const integers: (number | null)[] = [];
  let code = 0;
  let weight = 1;
  for (let at = 0; at < line.length; at++) {
    const bits = line.charCodeAt(at) - FIRST;
    code += (bits & 31) * weight;
    weight *= 32;
    if (bits >= 32) continue;
    integers.push(code === 0 ? null : code % 2 ? (code - 1) / 2 : -code / 2);
    code = 0;
    weight = 1;
  }
  const [exponent, ...differences] = integers;
  let multiple = 0;
  return differences.map((difference) => {
    if (difference === null) return null;
    multiple += difference;
    return Number(`${multiple}e${exponent}`);
  });
}
