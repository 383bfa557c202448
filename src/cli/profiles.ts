import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from '../baseline/stored.ts';
import { describeCase } from '../model/params.ts';
import type { KeepProfiles } from '../pipeline/evidence.ts';
import { OWN_FOLDER } from '../runner/checkout/untracked.ts';

/** Each case's latest profiles stay in the working directory. */
export const saveProfiles: KeepProfiles = async (from, result) => {
  const folder = join(OWN_FOLDER, 'profiles', slug(describeCase(result)));
  rmSync(folder, { recursive: true, force: true });
  cpSync(from, folder, { recursive: true });
  writeFileSync(join(OWN_FOLDER, '.gitignore'), '*\n');
  return { folder };
};
