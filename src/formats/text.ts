import { isUtf8 } from 'node:buffer';
import { InputError } from '../model/errors.ts';

/** Windows-1252 from 0x80 to 0x9f. Node's own decoder for it is Latin-1 in some releases. */
const CP1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const PAGE_BYTES = 64 * 1024;

const PACKED: [string, string][] = [
  ['\x1f\x8b', 'is gzip-compressed. Unpack it first.'],
  ['PK\x03\x04', 'is a zip archive or a workbook. Unpack it, or save the sheet as CSV.'],
];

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

function withoutUtf16(bytes: Buffer): Buffer {
  const order = utf16Order(bytes);
  if (!order) return bytes;
  const whole = bytes.subarray(0, bytes.length & ~1);
  return Buffer.from((order === 'le' ? whole : Buffer.from(whole).swap16()).toString('utf16le'));
}

/** Run by run, so that one stray byte in a log does not garble the UTF-8 around it. */
function withoutCp1252(page: string): string {
  return page.replace(/[\x80-\xff]+/g, (run) => {
    if (isUtf8(Buffer.from(run, 'latin1'))) return run;
    const text = run.replace(/[\x80-\x9f]/g, (char) => CP1252.charAt(char.charCodeAt(0) - 0x80));
    return Buffer.from(text).toString('latin1');
  });
}

export interface Page {
  /** One character for each byte of UTF-8. A real string would double in size as soon as it held a progress bar. */
  text: string;
  /** The same bytes, where the file had them so already. */
  bytes: Buffer | undefined;
}

/** A file as UTF-8 with LF line ends, in pages of whole lines. */
export function* utf8Pages(given: Uint8Array, source: string): Generator<Page> {
  const raw = Buffer.from(given.buffer, given.byteOffset, given.length);
  const packed = PACKED.find(([magic]) => raw.toString('latin1', 0, magic.length) === magic);
  if (packed) throw new InputError(`${source}: ${packed[1]}`);
  const bytes = withoutUtf16(raw);
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, start + PAGE_BYTES) + 1 || bytes.length;
    const page = bytes.toString('latin1', start, end);
    // Files that were joined end to end have a byte-order mark each.
    const plain = page.replaceAll('\xef\xbb\xbf', '').replace(/\r\r?\n|\r/g, '\n');
    const own = bytes.subarray(start, end);
    const text = isUtf8(own) ? plain : withoutCp1252(plain);
    yield { text, bytes: text === page ? own : undefined };
    start = end;
  }
}

/** The text of a file as people save it: UTF-8 or UTF-16, with or without a BOM, else Windows-1252. Lines end in LF. */
export function decodeText(bytes: Uint8Array, source: string): string {
  return Buffer.from(Array.from(utf8Pages(bytes, source), ({ text }) => text).join(''), 'latin1').toString();
}
