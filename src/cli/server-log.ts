import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { OWN_FOLDER } from '../checkout/untracked.ts';
import type { Log } from '../model/log.ts';

const FILE = join(OWN_FOLDER, 'server.log');

/** The logs of one command's servers follow each other in one file, which the next command overwrites. */
export function serverLogs(say: (line: string) => void): Log['section'] {
  let stream: Writable | undefined;
  function create(): Writable {
    mkdirSync(OWN_FOLDER, { recursive: true });
    writeFileSync(join(OWN_FOLDER, '.gitignore'), '*\n');
    say(`Servers log to ${FILE}.`);
    return createWriteStream(FILE).on('error', (error) => say(`Warning: ${FILE} is incomplete: ${error.message}`));
  }
  return (title) => {
    stream ??= create();
    stream.write(`\n==> ${title} <==\n`);
    return { output: (text) => stream?.write(text), close(): void {} };
  };
}
