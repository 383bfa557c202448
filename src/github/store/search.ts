import type { Ancestry } from '../ancestry.ts';
import { type Api, needing, whileListed } from '../api.ts';
import { BASELINE_EVENTS } from '../event.ts';
import { type ArtifactWithOrigin, listArtifacts, newestFirst } from '../listing.ts';

/** A baseline artifact of an ancestor, from a run of the baseline branch's own code. It may have expired. */
export interface Candidate extends ArtifactWithOrigin {
  distance: number;
}

export interface Search {
  /** Nearest ancestor first. It asks GitHub only as much as the caller reads, and throws where it has to give up. */
  nearest(): AsyncGenerator<Candidate>;
  /** Whether the branch has artifacts of this name for other commits. Known once `nearest` has ended. */
  sawOthers(): boolean;
}

/** The search ran into a cap, which only a new artifact from the baseline branch can get it out of. */
export class SearchLimitError extends Error {}

const MAX_PAGES = 10;

/** Of commits that are not among the latest ancestors, each of which costs a call. */
const MAX_FAR_COMMITS = 8;

/** A re-run of an old commit is listed first, so the nearest ancestor may come a little after another. */
const LOOK_AHEAD = 10;

/** Whether the run of an artifact was one of the branch's own code. Each run is asked for once. */
export function runTrust({ octokit, repo }: Api): (runId: number) => Promise<boolean> {
  const known = new Map<number, boolean>();
  return async (runId) => {
    if (!known.has(runId)) {
      const { data } = await whileListed(
        () => octokit.rest.actions.getWorkflowRun({ ...repo, run_id: runId }),
        `the run ${runId}`,
      ).catch(needing('actions: read'));
      known.set(runId, BASELINE_EVENTS.includes(data.event));
    }
    return known.get(runId) ?? false;
  };
}

export function onBranch(artifact: ArtifactWithOrigin, branch: string): boolean {
  return artifact.branch === branch && !artifact.fromFork;
}

export function searchBaselines(
  api: Api,
  wanted: { name: string; branch: string; ancestry: Ancestry; trusted(runId: number): Promise<boolean> },
): Search {
  const { name, branch, ancestry, trusted } = wanted;
  const listed: ArtifactWithOrigin[] = [];
  let [pages, last, ordered] = [0, false, true];
  let previous: ArtifactWithOrigin | undefined;

  async function listMore(): Promise<void> {
    const page = await listArtifacts(api, { name, page: ++pages });
    last = page.last;
    for (const artifact of page.artifacts) {
      ordered &&= !previous || previous.created >= artifact.created;
      previous = artifact;
      // A page repeats rows of the one before when an upload shifts the listing.
      if (artifact.name === name && onBranch(artifact, branch) && !listed.some(({ id }) => id === artifact.id))
        listed.push(artifact);
    }
  }

  async function* nearest(): AsyncGenerator<Candidate> {
    const settled = new Set<number>();
    const open = (): ArtifactWithOrigin[] => listed.filter(({ id }) => !settled.has(id)).sort(newestFirst);

    async function* offer(artifact: ArtifactWithOrigin): AsyncGenerator<Candidate> {
      settled.add(artifact.id);
      const distance = await ancestry.distance(artifact.sha);
      // An expired one is only ever reported, so it is not worth a call.
      if (distance !== undefined && (artifact.expired || (await trusted(artifact.runId))))
        yield { ...artifact, distance };
    }

    async function* amongRecent(commitPages: number): AsyncGenerator<Candidate> {
      for (;;) {
        const commits = open().length > 0 ? await ancestry.commits(commitPages) : [];
        const positions = new Map(commits.map(({ sha }, index) => [sha, index]));
        const position = ({ sha }: ArtifactWithOrigin): number => positions.get(sha) ?? -1;
        const [best] = open()
          .filter((artifact) => position(artifact) >= 0)
          .sort((a, b) => position(a) - position(b));
        const sure = best && (position(best) === 0 || (ordered && listed.length - listed.indexOf(best) > LOOK_AHEAD));
        if (!sure && !last && pages < MAX_PAGES) await listMore();
        else if (best) yield* offer(best);
        else return;
      }
    }

    yield* amongRecent(1);
    yield* amongRecent(3);
    const live = open().filter(({ expired }) => !expired);
    const far = [...new Set(live.map(({ sha }) => sha))];
    const distances = new Map<string, number | undefined>();
    for (const sha of far.slice(0, MAX_FAR_COMMITS)) distances.set(sha, await ancestry.distance(sha));
    const distance = ({ sha }: ArtifactWithOrigin): number => distances.get(sha) ?? -1;
    for (const artifact of live.filter((one) => distance(one) >= 0).sort((a, b) => distance(a) - distance(b)))
      yield* offer(artifact);
    // A base that is older than the oldest artifact has none, however many there are.
    const unchecked = far.length > MAX_FAR_COMMITS && (await ancestry.distance(far.at(-1) ?? '')) !== undefined;
    if (!last || unchecked) {
      throw new SearchLimitError(
        `The search gave up after ${pages} pages of artifacts named ${name}, with none from a recent ancestor of this commit. Rebase, or run the benchmarks on ${branch}.`,
      );
    }
    for (const artifact of open()
      .filter(({ expired }) => expired)
      .slice(0, 1))
      yield* offer(artifact);
  }

  return { nearest, sawOthers: (): boolean => listed.length > 0 };
}
