import { readFileSync, statSync } from 'node:fs';
import { MAX_HISTORY_BYTES } from '../baseline/format.ts';
import { decodeText } from '../formats/text.ts';
import { InputError, messageOf } from '../model/errors.ts';

/** A history file that the user named. */
export function readHistoryText(file: string): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > MAX_HISTORY_BYTES) throw new Error('it is over the limit of 256 MiB');
    bytes = readFileSync(file);
  } catch (error) {
    throw new InputError(
      `${file} could not be read: ${messageOf(error)}. Name a history file; a folder goes in --store.`,
    );
  }
  return decodeText(bytes, file);
}
