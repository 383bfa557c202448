import { isAscii, isUtf8 } from 'node:buffer';
import { InputError } from '../model/errors.ts';

/** Windows-1252 from 0x80 to 0x9f. Node's own decoder for it is Latin-1 in some releases. */
const CP1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function utf16Order(bytes: Buffer): 'le' | 'be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'be';
  const pairs = Math.min(bytes.length, 4096) >> 1;
  let [even, odd] = [0, 0];
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[2 * pair] === 0) even++;
    if (bytes[2 * pair + 1] === 0) odd++;
  }
  if (odd > pairs / 2 && even < pairs / 10) return 'le';
  return even > pairs / 2 && odd < pairs / 10 ? 'be' : undefined;
}

function decode(bytes: Buffer, source: string): string {
  const order = utf16Order(bytes);
  if (order) {
    const whole = bytes.subarray(0, bytes.length & ~1);
    return (order === 'le' ? whole : Buffer.from(whole).swap16()).toString('utf16le');
  }
  if (isAscii(bytes)) return bytes.toString('latin1');
  if (isUtf8(bytes)) return bytes.toString('utf8');
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new InputError(`${source}: is gzip-compressed. Unpack it first.`);
  return bytes.toString('latin1').replace(/[\x80-\x9f]/g, (char) => CP1252.charAt(char.charCodeAt(0) - 0x80));
}

/** The text of a file as people save it: UTF-8 or UTF-16, with or without a BOM, else Windows-1252. Lines end in LF. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const text = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), source);
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}
