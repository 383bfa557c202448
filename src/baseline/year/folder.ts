import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import type { Log } from '../../model/log.ts';
import type { Year } from '../../model/year.ts';
import { listFolder, publish, readStoredFile } from '../files.ts';
import { slug } from '../stored.ts';
import { decodeYear, encodeYear } from './format.ts';
import { UPDATE_EVERY_RUNS, updateYear } from './merge.ts';

/**
 * `KEY.N.year.json`, where N is the number of the save that wrote it. The name alone thus tells whether an update is
 * due. No release takes it for a baseline, whose name ends in its number.
 */
const YEAR_NAME = /^(.*[0-9a-f]{8})\.(\d+)\.year\.json$/;

type Warn = Log['warn'];

/** Oldest first. There are several only after writers overlapped, or beside one that cannot be read. */
function yearFiles(folder: string, hardware: string): { file: string; number: number }[] {
  const wanted = slug(hardware);
  return listFolder(folder)
    .flatMap((name) => {
      const [, key, number] = YEAR_NAME.exec(name) ?? [];
      return key === wanted ? [{ file: join(folder, name), number: Number(number) }] : [];
    })
    .sort((a, b) => a.number - b.number);
}

/** By file. One that cannot be read is left out with a warning, and stays as it is. */
export function readYearFiles(folder: string, hardware: string, warn: Warn): Map<string, Year> {
  const years = new Map<string, Year>();
  for (const { file } of yearFiles(folder, hardware)) {
    try {
      years.set(file, decodeYear(readStoredFile(file), file));
    } catch (error) {
      // Another writer has taken it into a file of its own.
      if (codeOf(error) === 'ENOENT') continue;
      warn(
        `Skipped a year of history, which no verdict needs. ${messageOf(error)} The file stays until you delete it.`,
      );
    }
  }
  return years;
}

/** Whether the save with this number must update the year, lest runs leave `history` without having been in it. */
export function isYearDue(folder: string, history: History, number: number): boolean {
  const ages = yearFiles(folder, history.hardware).map((written) => number - written.number);
  return history.runs.length >= UPDATE_EVERY_RUNS && !ages.some((age) => age >= 0 && age < UPDATE_EVERY_RUNS);
}

/** Takes `history` into the year. `others` are further years to merge. A failure is a warning. */
export function writeYearFile(
  folder: string,
  history: History,
  { number, others, warn }: { number: number; others: readonly Year[]; warn: Warn },
): void {
  try {
    const years = readYearFiles(folder, history.hardware, warn);
    const text = encodeYear(updateYear([...others, ...years.values()], history));
    let free = number;
    while (!publish(folder, join(folder, `${slug(history.hardware)}.${free}.year.json`), text)) free++;
    for (const file of years.keys()) rmSync(file, { force: true });
  } catch (error) {
    warn(`The year of history was not updated; the next save tries again. ${messageOf(error)}`);
  }
}
