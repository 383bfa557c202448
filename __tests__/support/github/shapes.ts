// How GitHub writes its objects, in REST replies and in event payloads alike.

export const BOT = 'github-actions[bot]';

export const userJson = (login) => login && { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };

/** The repository, or `owner`'s fork of it. */
export const repositoryJson = (hub, owner = hub.owner) => ({
  id: owner === hub.owner ? 1 : Buffer.from(owner).reduce((id, byte) => id + byte, 1),
  name: hub.repo,
  full_name: `${owner}/${hub.repo}`,
  owner: { login: owner },
  fork: owner !== hub.owner,
  default_branch: hub.defaultBranch,
});

export const commitJson = ({ sha, parents, message, date }) => ({
  sha,
  parents: parents.map((parent) => ({ sha: parent })),
  commit: { message, author: { date }, committer: { date } },
});

export const pullJson = (hub, pull) => ({
  number: pull.number,
  state: pull.state,
  merged: pull.merged,
  merged_at: pull.merged ? '2026-01-01T00:00:00Z' : null,
  merge_commit_sha: pull.mergeSha,
  user: userJson(pull.author),
  labels: pull.labels.map((name) => ({ name })),
  head: {
    ref: pull.branch,
    label: `${pull.owner}:${pull.branch}`,
    sha: pull.head,
    repo: repositoryJson(hub, pull.owner),
  },
  base: { ref: pull.base, sha: pull.baseSha, repo: repositoryJson(hub) },
});

export const runJson = (hub, run) => ({
  id: run.id,
  name: run.workflow,
  path: `.github/workflows/${run.workflow}.yml`,
  event: run.event,
  run_attempt: run.attempt,
  head_branch: run.headBranch,
  head_sha: run.headSha,
  created_at: run.created,
  status: run.conclusion ? 'completed' : hub.jobs.some((job) => job.run === run) ? 'in_progress' : run.unstarted,
  conclusion: run.conclusion ?? null,
  actor: userJson(run.actor),
  repository: repositoryJson(hub),
  head_repository: repositoryJson(hub, run.headOwner),
  // Empty for a fork.
  pull_requests: hub.pulls
    .filter((pull) => pull.state === 'open' && pull.branch === run.headBranch)
    .filter((pull) => pull.owner === hub.owner && run.headOwner === hub.owner)
    .map((pull) => pullJson(hub, pull))
    .map(({ number, head, base }) => ({ number, head, base })),
});

export const artifactJson = (hub, { id, name, size, digest, expired, created, run, anonymous }) => ({
  id,
  name,
  size_in_bytes: size,
  digest,
  expired,
  created_at: created,
  workflow_run: anonymous
    ? null
    : {
        id: run.id,
        repository_id: repositoryJson(hub).id,
        head_repository_id: repositoryJson(hub, run.headOwner).id,
        head_branch: run.headBranch,
        head_sha: run.headSha,
      },
});

export const commentJson = (hub, pull, { id, body, author, created }) => ({
  id,
  body,
  user: userJson(author),
  created_at: created,
  html_url: `${hub.serverUrl}/${hub.owner}/${hub.repo}/pull/${pull.number}#issuecomment-${id}`,
});
