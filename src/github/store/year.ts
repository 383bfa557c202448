import { MAX_HISTORY_BYTES } from '../../baseline/format.ts';
import { decodeYear, encodeYear, YEAR_FILE } from '../../baseline/year/format.ts';
import { UPDATE_EVERY_RUNS, updateYear, WEEK_MS } from '../../baseline/year/merge.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import type { Culprit, Year } from '../../model/year.ts';
import { type ArtifactWithOrigin, listArtifacts, newestFirst } from '../listing.ts';
import { onBranch } from './search.ts';
import { type BaselineArtifacts, isCorrupt } from './source.ts';

const MAX_PAGES = 3;

/** Of artifacts that turn out to be corrupt or from a PR's run. Each costs up to two calls. */
const MAX_SKIPPED = 3;

/** Up to this size, which is over 1,000 series, reading a year for every page costs next to nothing. */
const SMALL_BYTES = 250_000;

/** The live artifacts of that name from the branch, newest first. Throws when they may be out of reach. */
async function listYears({ api, target, log }: BaselineArtifacts, name: string): Promise<ArtifactWithOrigin[]> {
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { artifacts, last } = await listArtifacts(api, { name, page });
    const own = artifacts.filter((one) => one.name === name && onBranch(one, target.branch));
    const live = own.filter(({ expired }) => !expired).sort(newestFirst);
    if (own.length > 0 && live.length === 0)
      log.warn(`The year of history in ${name} has expired. A \`schedule\` keeps the next one alive.`);
    if (own.length > 0 || last) return live;
  }
  throw new Error(`The newest artifacts named ${name} are all from elsewhere. Delete them.`);
}

/** The first that the branch's own code uploaded, and that is sound. */
async function readYear(
  { artifacts, trusted, hardware, log }: BaselineArtifacts,
  listed: readonly ArtifactWithOrigin[],
): Promise<{ year: Year; artifact: ArtifactWithOrigin } | undefined> {
  for (const [skipped, artifact] of listed.entries()) {
    if (skipped > MAX_SKIPPED)
      throw new Error(`The newest artifacts named ${artifact.name} are unusable. Delete them.`);
    if (!(await trusted(artifact.runId))) continue;
    const source = `The artifact ${artifact.name} (id ${artifact.id})`;
    try {
      const year = decodeYear(await artifacts.read(artifact, 'any run', MAX_HISTORY_BYTES), source);
      if (year.hardware === hardware) return { year, artifact };
      throw new InputError(`${source} is corrupt: it is for other hardware.`);
    } catch (error) {
      if (!isCorrupt(error)) throw error;
      log.warn(`Skipped a year of history, which no verdict needs. ${messageOf(error)}`);
    }
  }
  return undefined;
}

/** Before runs leave the history unseen. Also after a week, or half of a shorter retention, so that it never expires. */
export function isDue(artifact: ArtifactWithOrigin | undefined, { runs }: History, now: number): boolean {
  const written = artifact ? runs.findIndex(({ id }) => id.startsWith(`${artifact.runId}-`)) : -1;
  if (runs.length - Math.max(0, written) >= UPDATE_EVERY_RUNS) return true;
  if (!artifact) return false;
  const lifetime = Date.parse(artifact.expires) - Date.parse(artifact.created) || Number.POSITIVE_INFINITY;
  return now - Date.parse(artifact.created) > Math.min(WEEK_MS, lifetime / 2);
}

/**
 * For a run that records: updates the year when that is due, and returns it for the page. `history` is the one that the
 * run found, before its own entry pushed the oldest run out. A push that confirmed no step leaves a large year unread.
 * Whatever fails is a warning, and no artifact is lost by it.
 */
export async function keepYear(
  source: BaselineArtifacts,
  history: History,
  { stepped, culprits = [] }: { stepped: boolean; culprits?: Culprit[] },
): Promise<Year | undefined> {
  const { artifacts, job, log } = source;
  if (!job.hasArtifacts) return undefined;
  const name = source.name.replace('perf-baseline-', 'perf-year-');
  let year: Year | undefined;
  try {
    const listed = await listYears(source, name);
    const [newest] = listed;
    const wanted = stepped || job.event !== 'push' || (newest?.size ?? 0) <= SMALL_BYTES;
    if (!wanted && !isDue(newest, history, Date.now())) return undefined;
    const found = await readYear(source, listed);
    year = found?.year;
    if (culprits.length === 0 && !isDue(found?.artifact, history, Date.now())) return year;
    year = updateYear(year ? [year] : [], history);
    year.culprits.push(...culprits);
    await artifacts.replace({ name, file: YEAR_FILE, text: encodeYear(year) });
  } catch (error) {
    log.warn(`The year of history was not ${year ? 'updated' : 'read'}; the next run tries again. ${messageOf(error)}`);
  }
  return year;
}
