import { type Api, needing, PER_PAGE } from './api.ts';
import type { Artifact } from './artifacts.ts';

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

/** One page of the repository's artifacts, in GitHub's order, less those whose origin it does not give in full. */
export async function listArtifacts(
  { octokit, repo }: Api,
  query: { name?: string; page: number },
): Promise<{ artifacts: ArtifactWithOrigin[]; last: boolean }> {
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

export function newestFirst(a: Artifact, b: Artifact): number {
  return b.created.localeCompare(a.created) || b.id - a.id;
}
