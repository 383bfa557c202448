import { setTimeout as sleep } from 'node:timers/promises';
import { slug } from '../baseline/stored.ts';
import { type Api, PER_PAGE, statusOf } from './api.ts';

export interface Post {
  pull: number;
  /** The `name` input. */
  name: string;
  /** The commit that the body is about, and the workflow run that measured it. */
  commit: string;
  runId: number;
  /** The PR's head now, if known. */
  head: string | undefined;
  body: string;
  /** Whether it is worth a comment of its own when there is none yet. */
  create: boolean;
  /** It has no measurements, so it never replaces a comment about the same commit. */
  yields: boolean;
}

interface Existing {
  id: number;
  body: string;
  commit: string;
  runId: number;
}

const ACTIONS_BOT = 'github-actions[bot]';
const MARKER = /^<!-- perf-regression (\S+) commit=(\w*) run=(\d+) -->/;
const TRIES = 4;

/** GraphQL knows the token's login, where REST tells an app nothing. */
async function ownLogin({ octokit }: Api): Promise<string> {
  const { viewer } = await octokit.graphql<{ viewer: { login: string } }>('query { viewer { login } }');
  return viewer.login;
}

/** Anyone can paste the marker, so a comment is ours only if its author is too. */
async function findOwn(api: Api, { pull, name }: Post): Promise<Existing | undefined> {
  const { octokit, repo } = api;
  let login: string | undefined;
  const query = { ...repo, issue_number: pull, per_page: PER_PAGE };
  for await (const { data } of octokit.paginate.iterator(octokit.rest.issues.listComments, query)) {
    for (const { id, body = '', user } of data) {
      const [, key, commit = '', runId] = MARKER.exec(body) ?? [];
      if (key !== slug(name) || !user) continue;
      if (user.login !== ACTIONS_BOT) {
        // Not knowing must not silence the report, and the workflow's own token is the usual one.
        login ??= await ownLogin(api).catch(() => ACTIONS_BOT);
        if (user.login !== login && user.login !== `${login}[bot]`) continue;
      }
      return { id, body, commit, runId: Number(runId) };
    }
  }
  return undefined;
}

function isLate(post: Post, existing: Existing): boolean {
  if (existing.commit === post.commit) return post.yields;
  return post.commit !== post.head && (existing.commit === post.head || existing.runId > post.runId);
}

/** Keeps one comment for each name. Returns what it did, for the log. */
export async function postComment(api: Api, post: Post): Promise<string> {
  const { octokit, repo } = api;
  const body = `<!-- perf-regression ${slug(post.name)} commit=${post.commit} run=${post.runId} -->\n${post.body}`;
  for (let tries = 1; ; tries++) {
    const existing = await findOwn(api, post);
    if (existing && isLate(post, existing)) return 'Left the comment as it is, since it has a newer report.';
    if (existing?.body === body) return 'The comment is up to date.';
    if (!existing && !post.create) return 'Nothing changed, so there is no comment.';
    try {
      if (existing) await octokit.rest.issues.updateComment({ ...repo, comment_id: existing.id, body });
      // A request that failed may still have made the comment, so it is looked for before another try.
      else await octokit.rest.issues.createComment({ ...repo, issue_number: post.pull, body, request: { retries: 0 } });
      return existing ? 'Updated the comment.' : 'Posted the comment.';
    } catch (error) {
      const deleted = existing && statusOf(error) === 404;
      if (tries >= TRIES || !(deleted || (statusOf(error) ?? 500) >= 500)) throw error;
      await sleep(1000 * tries);
    }
  }
}
