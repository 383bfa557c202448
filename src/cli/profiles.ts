import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from '../baseline/stored.ts';
import { OWN_FOLDER } from '../checkout/untracked.ts';
import type { KeptProfiles } from '../model/causes.ts';
import { describeCase } from '../model/params.ts';
import type { CaseResult } from '../model/run.ts';

/** Each case's latest profiles stay in the working directory, in a folder that is named by the case and `more`. */
export async function saveProfiles(from: string, result: CaseResult, ...more: string[]): Promise<KeptProfiles> {
  const folder = join(OWN_FOLDER, 'profiles', slug(describeCase(result), ...more));
  rmSync(folder, { recursive: true, force: true });
  cpSync(from, folder, { recursive: true });
  writeFileSync(join(OWN_FOLDER, '.gitignore'), '*\n');
  return { folder };
}
