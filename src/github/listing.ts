import { compareText } from '../model/text.ts';
import { type Api, needing, PER_PAGE } from './api.ts';
import type { Artifact } from './artifacts.ts';
import type { PullRequest } from './event.ts';

/** An artifact with where it came from, by GitHub's word and never by its own content. */
export interface ArtifactWithOrigin extends Artifact {
  expires: string;
  expired: boolean;
  runId: number;
  branch: string;
  sha: string;
  headRepository: number;
  fromFork: boolean;
}

export interface ArtifactPage {
  artifacts: ArtifactWithOrigin[];
  last: boolean;
}

/** One page of the repository's artifacts, in GitHub's order, less those whose origin it does not give in full. */
export async function listArtifacts(
  { octokit, repo }: Api,
  query: { name?: string; page: number },
): Promise<ArtifactPage> {
  const { data, headers } = await octokit.rest.actions
    .listArtifactsForRepo({ ...repo, ...query, per_page: PER_PAGE })
    .catch(needing('actions: read'));
  const artifacts = data.artifacts.flatMap((row): ArtifactWithOrigin[] => {
    const run = row.workflow_run;
    if (!run?.id || !run.head_sha || !run.head_branch || !run.repository_id || !run.head_repository_id) return [];
    return [
      {
        id: row.id,
        name: row.name,
        size: row.size_in_bytes,
        digest: row.digest ?? undefined,
        created: row.created_at ?? '',
        expires: row.expires_at ?? '',
        expired: row.expired,
        runId: run.id,
        branch: run.head_branch,
        sha: run.head_sha,
        headRepository: run.head_repository_id,
        fromFork: run.head_repository_id !== run.repository_id,
      },
    ];
  });
  const more = headers.link ? headers.link.includes('rel="next"') : query.page * PER_PAGE < data.total_count;
  return { artifacts, last: !more || data.artifacts.length === 0 };
}

const MAX_PULL_PAGES = 3;

/**
 * A PR's artifacts of this name, for `sha` if given, newest first. It stops at the first page that has any. `pages`
 * keeps the listing for a later call with the same name.
 */
export async function listForPull(
  api: Api,
  name: string,
  pull: PullRequest,
  sha?: string,
  pages: ArtifactPage[] = [],
): Promise<ArtifactWithOrigin[]> {
  for (let page = 1; ; page++) {
    const listed = pages[page - 1] ?? (await listArtifacts(api, { name, page }));
    pages[page - 1] = listed;
    const { artifacts, last } = listed;
    // Another PR can upload under this one's name, but not from this one's repository and branch.
    const own = artifacts.filter(
      (one) =>
        one.branch === pull.head.ref && one.headRepository === pull.head.repo?.id && one.sha === (sha ?? one.sha),
    );
    if (own.length > 0 || last || page >= MAX_PULL_PAGES) return own.sort(newestFirst);
  }
}

export function newestFirst(a: Artifact, b: Artifact): number {
  return compareText(b.created, a.created) || b.id - a.id;
}
