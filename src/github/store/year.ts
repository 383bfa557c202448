import { MAX_HISTORY_BYTES } from '../../baseline/format.ts';
import { decodeYear, encodeYear, YEAR_FILE } from '../../baseline/year/format.ts';
import { runsSince, UPDATE_EVERY_RUNS, updateYear, WEEK_MS } from '../../baseline/year/merge.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import type { Culprit, Year } from '../../model/year.ts';
import { type ArtifactWithOrigin, listArtifacts, newestFirst } from '../listing.ts';
import { onBranch } from './search.ts';
import { type BaselineArtifacts, isCorrupt } from './source.ts';

const MAX_PAGES = 3;

/** Of artifacts that turn out to be corrupt or from a PR's run. Each costs up to two calls. */
const MAX_SKIPPED = 3;

/** The newest year that the branch's own code uploaded. Throws when there may be one that is out of reach. */
async function findYear(
  { api, artifacts, target, trusted, hardware, log }: BaselineArtifacts,
  name: string,
): Promise<{ year: Year; artifact: ArtifactWithOrigin } | undefined> {
  let skipped = 0;
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { artifacts: listed, last } = await listArtifacts(api, { name, page });
    const own = listed.filter((one) => one.name === name && onBranch(one, target.branch)).sort(newestFirst);
    for (const artifact of own.filter(({ expired }) => !expired)) {
      const source = `The artifact ${name} (id ${artifact.id})`;
      try {
        if (await trusted(artifact.runId)) {
          const year = decodeYear(await artifacts.read(artifact, 'any run', MAX_HISTORY_BYTES), source);
          if (year.hardware === hardware) return { year, artifact };
          throw new InputError(`${source} is corrupt: it is for other hardware.`);
        }
      } catch (error) {
        if (!isCorrupt(error)) throw error;
        log.warn(`Skipped a year of history, which no verdict needs. ${messageOf(error)}`);
      }
      if (++skipped > MAX_SKIPPED) throw new Error(`The newest artifacts named ${name} are unusable. Delete them.`);
    }
    const expired = own.some((artifact) => artifact.expired);
    if (expired) log.warn(`The year of history in ${name} has expired. A \`schedule\` keeps the next one alive.`);
    if (last || expired) return undefined;
  }
  throw new Error(`The newest artifacts named ${name} are all from elsewhere. Delete them.`);
}

/** After a week, or half of a shorter retention, it is uploaded again so that it never expires. */
function isAging({ created, expires }: ArtifactWithOrigin): boolean {
  const lifetime = Date.parse(expires) - Date.parse(created) || Number.POSITIVE_INFINITY;
  return Date.now() - Date.parse(created) > Math.min(WEEK_MS, lifetime / 2);
}

/**
 * For a run that records: the year for its page, which it updates when that is due. `history` is the one that the run
 * found, before its own entry pushed the oldest run out. `culprits` are added to it at once.
 * Whatever fails is a warning, and no artifact is lost by it.
 */
export async function keepYear(
  source: BaselineArtifacts,
  history: History,
  culprits: Culprit[] = [],
): Promise<Year | undefined> {
  const { artifacts, job, log } = source;
  if (!job.hasArtifacts) return undefined;
  const name = source.name.replace('perf-baseline-', 'perf-year-');
  let year: Year | undefined;
  try {
    const found = await findYear(source, name);
    year = found?.year;
    const due = runsSince(year, history) >= UPDATE_EVERY_RUNS || (found && isAging(found.artifact));
    if (!due && culprits.length === 0) return year;
    year = updateYear(year ? [year] : [], history);
    year.culprits.push(...culprits);
    await artifacts.replace({ name, file: YEAR_FILE, text: encodeYear(year) });
  } catch (error) {
    log.warn(`The year of history was not ${year ? 'updated' : 'read'}; the next run tries again. ${messageOf(error)}`);
  }
  return year;
}
