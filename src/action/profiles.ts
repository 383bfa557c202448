import { randomBytes } from 'node:crypto';
import { slug } from '../baseline/stored.ts';
import { describeCase } from '../model/params.ts';
import type { KeepProfiles } from '../pipeline/evidence.ts';
import type { Context } from './context.ts';

/** An artifact for each case. Its name is new each time, so that the link of an earlier attempt or shard keeps working. */
export function uploadProfiles({ artifacts, job, log }: Context): KeepProfiles | undefined {
  if (!job.hasArtifacts) return undefined;
  return async (folder, result) => {
    log.resume();
    const name = `perf-profiles-${slug(describeCase(result), randomBytes(2).toString('hex'))}`;
    return { artifact: await artifacts.createFromFolder(name, folder) };
  };
}
