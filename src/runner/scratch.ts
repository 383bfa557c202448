import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../model/errors.ts';
import { shellWord } from './environment.ts';
import type { Shell } from './process/command.ts';

/** A folder for one launch. It is in the workspace, which containers and compute nodes can see. */
export interface Scratch {
  env: { PERF_OUTPUT: string; PERF_OUTPUT_DIR: string; PERF_BENCHMARKS: string };
  remove(): void;
}

export function openScratch({ cwd, journal, log }: Shell, benchmarks: readonly string[] = []): Scratch {
  const home = resolve(cwd, '.perf-regression');
  mkdirSync(home, { recursive: true });
  if (!existsSync(join(home, '.gitignore'))) writeFileSync(join(home, '.gitignore'), '*\n');
  const folder = mkdtempSync(join(home, 'launch-'));
  // Beside the folder, all of whose files may be taken for results.
  const list = `${folder}.benchmarks`;
  writeFileSync(list, benchmarks.map((name) => `${name}\n`).join(''));
  const forget = journal.add({
    what: "the removal of a launch's output",
    command: `rm -rf ${shellWord(folder)} ${shellWord(list)}`,
  });
  return {
    env: { PERF_OUTPUT: join(folder, 'output.json'), PERF_OUTPUT_DIR: folder, PERF_BENCHMARKS: list },
    remove(): void {
      try {
        for (const path of [list, folder]) rmSync(path, { recursive: true, force: true });
      } catch (error) {
        log.warn(`Could not remove ${folder}: ${messageOf(error)}. Run containers with --user "$(id -u)".`);
      }
      forget();
    },
  };
}
