/**
 * Lists of numbers as lines of text, at about two characters a number.
 *
 * A line holds a power of ten, then each number as a multiple of it, written as the difference from the one before.
 * Each integer takes five bits a character, lowest first, with a sixth bit for "more follows". The characters run from
 * `?` to `~`, so a line is safe inside a script element. Deflating JSON instead takes many times as long.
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

function exponentOf(list: List): number {
  let least = Number.POSITIVE_INFINITY;
  let most = 0;
  for (let i = 0; i < list.length; i++) {
    const size = Math.abs(list[i] ?? 0);
    if (size > 0 && size < least) least = size;
    if (size > most && size < Number.POSITIVE_INFINITY) most = size;
  }
  if (most === 0) return 0;
  return Math.max(-308, Math.floor(Math.log10(least)) + 1 - DIGITS, Math.floor(Math.log10(most)) + 1 - WIDEST);
}

/** Returns the offset after what it wrote. Code 0 is kept for null; odd codes are the integers from 0 up. */
function put(bytes: Uint8Array, offset: number, integer: number): number {
  let at = offset;
  let code = integer < 0 ? -2 * integer : 2 * integer + 1;
  while (code >= 32) {
    bytes[at++] = FIRST + 32 + (code & 31);
    code = Math.floor(code / 32);
  }
  bytes[at++] = FIRST + code;
  return at;
}

/** One line a list. What is not finite becomes null. */
export function pack(lists: Iterable<List>): string {
  let bytes = new Uint8Array(1 << 16);
  let at = 0;
  for (const list of lists) {
    const room = at + (list.length + 2) * LONGEST;
    if (room > bytes.length) {
      const larger = new Uint8Array(2 * room);
      larger.set(bytes);
      bytes = larger;
    }
    at = putLine(bytes, at, list);
  }
  return new TextDecoder().decode(bytes.subarray(0, at));
}

function putLine(bytes: Uint8Array, offset: number, list: List): number {
  const exponent = exponentOf(list);
  const scale = 10 ** -exponent;
  let at = put(bytes, offset, exponent);
  let previous = 0;
  for (let i = 0; i < list.length; i++) {
    const multiple = Math.round((list[i] ?? Number.NaN) * scale);
    if (Number.isFinite(multiple)) {
      at = put(bytes, at, multiple - previous);
      previous = multiple;
    } else bytes[at++] = FIRST;
  }
  bytes[at++] = NEWLINE;
  return at;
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
