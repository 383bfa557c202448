import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../model/errors.ts';

/** What the decoder puts in place of bytes that are not valid text. */
export const UNDECODED = '\ufffd';

export const SAVE_AS_UTF8 = 'Save the file as UTF-8.';

/** UTF-8, or UTF-16 with a byte-order mark, as the WHATWG Encoding Standard decodes it. Lines end in LF. */
export function decode(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  // Files that were joined end to end have a byte-order mark each.
  return text.replaceAll('\ufeff', '').replace(/\r\r?\n|\r/g, '\n');
}

/** The text of a file in which every character matters, such as a config. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const text = decode(bytes);
  const at = text.search(/[\0\ufffd]/);
  if (at < 0) return text;
  throw new InputError(`${source}, line ${text.slice(0, at).split('\n').length}: is not UTF-8 text. ${SAVE_AS_UTF8}`);
}
