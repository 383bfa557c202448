import { messageOf } from '../model/errors.ts';
import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';

export interface Commit {
  sha: string;
  parents: string[];
  message: string;
}

/** The ancestors of one commit, fetched as they are needed. */
export interface Ancestry {
  /** The commit and its ancestors, newest first: the first `pages` hundred. */
  commits(pages?: number): Promise<Commit[]>;
  /** The same, as their SHAs. */
  lineage(pages?: number): Promise<string[]>;
  /** How many commits back `sha` is, or undefined when it is no ancestor. It costs a call for one that is far back. */
  distance(sha: string): Promise<number | undefined>;
}

/** Commits that were merged from a side branch landed with their merge, so only the first parents count. */
function stepsBack(commits: readonly Commit[], sha: string): number | undefined {
  const position = commits.findIndex((commit) => commit.sha === sha);
  if (position < 0) return undefined;
  const parents = new Map(commits.map((commit) => [commit.sha, commit.parents[0]]));
  let steps = 0;
  for (let at = commits[0]?.sha; at !== undefined && steps <= commits.length; at = parents.get(at)) {
    if (at === sha) return steps;
    steps += 1;
  }
  return position;
}

/** GitHub lists by date, so a commit with a wrong one can come after its own parent. */
export function childrenFirst(listed: readonly Commit[]): Commit[] {
  const sorted = new Set<Commit>();
  const visit = (commit: Commit): void => {
    if (sorted.has(commit)) return;
    for (const child of listed) if (child.parents.includes(commit.sha)) visit(child);
    sorted.add(commit);
  };
  for (const commit of listed) visit(commit);
  return [...sorted];
}

export function ancestryOf({ octokit, repo }: Api, base: () => Promise<string>): Ancestry {
  let known: Commit[] = [];
  let [fetched, complete] = [0, false];
  const far = new Map<string, number | undefined>();

  async function commits(pages = 1): Promise<Commit[]> {
    while (fetched < pages && !complete) {
      const query = { ...repo, sha: await base(), per_page: PER_PAGE, page: fetched + 1 };
      const { data, headers } = await octokit.rest.repos.listCommits(query).catch(needing('contents: read'));
      const page = data.map(({ sha, parents, commit }) => ({
        sha,
        parents: parents?.map((parent) => parent.sha) ?? [],
        message: commit?.message ?? '',
      }));
      known = childrenFirst([...known, ...page]);
      fetched += 1;
      complete = data.length < PER_PAGE && !headers.link?.includes('rel="next"');
    }
    return known;
  }

  /** As after a force push. A 404 alone may be a transient fault, and a commit that is not there gives 422. */
  function isGone(ref: string): Promise<boolean> {
    return octokit.rest.repos.getCommit({ ...repo, ref, per_page: 1 }).then(
      () => false,
      (error) => httpStatus(error) === 422,
    );
  }

  async function ask(sha: string): Promise<number | undefined> {
    const basehead = `${sha}...${await base()}`;
    try {
      const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 });
      return data.status === 'ahead' || data.status === 'identical' ? data.ahead_by : undefined;
    } catch (error) {
      const unrelated =
        httpStatus(error) === 404 && (/no common ancestor/i.test(messageOf(error)) || (await isGone(sha)));
      return unrelated ? undefined : needing('contents: read')(error);
    }
  }

  return {
    commits,
    lineage: async (pages): Promise<string[]> => (await commits(pages)).map(({ sha }) => sha),
    async distance(sha): Promise<number | undefined> {
      const near = stepsBack(await commits(), sha);
      if (near !== undefined || complete) return near;
      if (!far.has(sha)) far.set(sha, await ask(sha));
      return far.get(sha);
    },
  };
}
