/**
 * A list of numbers as text, each rounded to the same few significant digits. It takes a third of the room and the time
 * of JSON. Stored baselines hold such text, so the coding is fixed: docs/baselines.md describes it.
 *
 * All numbers of that many digits are counted outwards from zero, and each is written as the distance of its rank from
 * the rank before. Like values are close in rank, and an outlier costs its neighbours no digit.
 */

import { withGaps } from './numbers.ts';

type List = readonly (number | null)[];

/** Up to here the codes fit 32 bits. */
type Digits = 4 | 5 | 6;

/** Safe as they are in a JSON string and in a script element. */
const ALPHABET = new TextEncoder().encode('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_');
const BITS = Int8Array.from({ length: 128 }, (_, character) => ALPHABET.indexOf(character));
const MORE = 32;
const MAX_CODE_LENGTH = 7;

/** Rank 1 is ten to the least power. What is smaller becomes zero. */
const [MIN_POWER, MAX_POWER] = [-300, 308];

/** The numbers from one power of ten up to the next. A list mostly stays in one, so it is rarely looked up. */
interface Decade {
  from: number;
  to: number;
  firstRank: number;
  nextRank: number;
  /** A number is `(rank - offset) * times / per`. One of the two is 1, so that it is what its decimal would parse to. */
  offset: number;
  times: number;
  per: number;
}

const ZERO: Decade = { from: 0, to: 1e-300, firstRank: 0, nextRank: 1, offset: 0, times: 1, per: 1 };

const tenTo = (power: number): number => Number(`1e${power}`);
const ranksInDecade = (digits: Digits): number => 9 * 10 ** (digits - 1);
const decades = new Map<number, Decade>();

function decadeOf(power: number, digits: Digits): Decade {
  if (power < MIN_POWER) return ZERO;
  const firstRank = 1 + (power - MIN_POWER) * ranksInDecade(digits);
  const decade = decades.get(10 * power + digits) ?? {
    from: tenTo(power),
    to: tenTo(power + 1),
    firstRank,
    nextRank: firstRank + ranksInDecade(digits),
    offset: firstRank - tenTo(digits - 1),
    times: tenTo(Math.max(0, power + 1 - digits)),
    per: tenTo(Math.max(0, digits - 1 - power)),
  };
  decades.set(10 * power + digits, decade);
  return decade;
}

let buffer = new Uint8Array(0);
const decoder = new TextDecoder();

/** The first `count` numbers. What is not finite becomes null. */
export function pack(list: List, digits: Digits, count = list.length): string {
  if (count === 0) return '';
  if (buffer.length < list.length * MAX_CODE_LENGTH) buffer = new Uint8Array(list.length * MAX_CODE_LENGTH);
  const bytes = buffer;
  let length = 0;
  let previous = 0;
  let decade = ZERO;
  for (let index = 0; index < count; index++) {
    const value = list[index] ?? Number.NaN;
    let code = 0;
    if (Number.isFinite(value)) {
      const size = Math.abs(value);
      if (size < decade.from || size >= decade.to) decade = decadeOf(Math.floor(Math.log10(size)), digits);
      const rank = Math.floor((size * decade.per) / decade.times + 0.5) + decade.offset;
      const distance = (value < 0 ? -rank : rank) - previous;
      previous += distance;
      // Distances of 0, -1, 1, -2 are the codes 1, 2, 3, 4.
      code = (((distance << 1) ^ (distance >> 31)) >>> 0) + 1;
    }
    for (; code >= MORE; code >>>= 5) bytes[length++] = ALPHABET[MORE | (code & 31)] ?? 0;
    bytes[length++] = ALPHABET[code] ?? 0;
  }
  return decoder.decode(bytes.subarray(0, length));
}

function countCodes(text: string): number {
  let codes = 0;
  for (let at = 0; at < text.length; at++) if ((BITS[text.charCodeAt(at)] ?? -1) < MORE) codes++;
  return codes;
}

/** The list behind a text of `pack`, followed by `more`. Undefined when `pack` cannot have written it. */
export function unpack(text: string, digits: Digits, more: List = []): (number | null)[] | undefined {
  const list = new Array<number>(countCodes(text) + more.length);
  let length = 0;
  let signed = 0;
  let decade = ZERO;
  for (let at = 0; at < text.length; ) {
    let code = 0;
    for (let shift = 0, bits = MORE; bits >= MORE; shift += 5) {
      bits = BITS[text.charCodeAt(at++)] ?? -1;
      if (bits < 0 || shift >= 5 * MAX_CODE_LENGTH) return undefined;
      code |= (bits & 31) << shift;
    }
    if (code === 0) {
      list[length++] = Number.NaN;
      continue;
    }
    signed += ((code - 1) >>> 1) ^ -((code - 1) & 1);
    const rank = Math.abs(signed);
    if (rank < decade.firstRank || rank >= decade.nextRank) {
      const power = MIN_POWER + Math.floor((rank - 1) / ranksInDecade(digits));
      if (power > MAX_POWER) return undefined;
      decade = decadeOf(power, digits);
    }
    const size = Math.min(((rank - decade.offset) * decade.times) / decade.per, Number.MAX_VALUE);
    list[length++] = signed < 0 ? -size : size;
  }
  for (const value of more) list[length++] = value ?? Number.NaN;
  return withGaps(list);
}
