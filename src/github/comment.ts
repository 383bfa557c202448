import { slug } from '../baseline/stored.ts';
import { type Api, httpStatus, isServerError, PER_PAGE } from './api.ts';
import { retrying } from './retry.ts';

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
  /** What the marker keeps of a red, given what it has kept of this commit so far. */
  checks?(earlier: string[]): string[];
}

/** The action's comment on a PR, with what its marker says. */
export interface StickyComment {
  id: number;
  body: string;
  commit: string;
  runId: number;
  checks: string[];
  measured: boolean;
}

const ACTIONS_BOT = 'github-actions[bot]';
const MARKER = /^<!-- perf-regression (\S+) commit=(\w*) run=(\d+)([^\n]*)-->/;

/** GraphQL knows the token's login, where REST tells an app nothing. */
async function ownLogin({ octokit }: Api): Promise<string> {
  const { viewer } = await octokit.graphql<{ viewer: { login: string } }>('query { viewer { login } }');
  return viewer.login;
}

/** Anyone can paste a marker, so what holds one is ours only if its author is too. */
export function ownAuthors(api: Api): (author: string) => Promise<boolean> {
  let login: string | undefined;
  return async (author) => {
    if (author === ACTIONS_BOT) return true;
    // Not knowing must not silence the report, and the workflow's own token is the usual one.
    login ??= await ownLogin(api).catch(() => ACTIONS_BOT);
    return author === login || author === `${login}[bot]`;
  };
}

/** Comments from before 1.2 have `red=N`, the rows with a baseline, and `more=` or no `findings=` if some are unnamed. */
function checksIn(marks: string): string[] {
  const [named, compared, coverage] = ['findings', 'red', 'more'].map(
    (name) => new RegExp(` ${name}=([\\w,-]*)`).exec(marks)?.[1],
  );
  const unnamed = compared && (!named || coverage !== undefined);
  return [...(named?.split(',') ?? []), ...(unnamed ? [`b${compared}-${coverage ?? ''}`] : [])];
}

export async function findComment(
  api: Api,
  { pull, name }: Pick<Post, 'pull' | 'name'>,
): Promise<StickyComment | undefined> {
  const { octokit, repo } = api;
  const isOwn = ownAuthors(api);
  const query = { ...repo, issue_number: pull, per_page: PER_PAGE };
  for await (const { data } of octokit.paginate.iterator(octokit.rest.issues.listComments, query)) {
    for (const { id, body = '', user } of data) {
      const [, key, commit = '', runId, marks = ''] = MARKER.exec(body) ?? [];
      if (key === slug(name) && user && (await isOwn(user.login)))
        return {
          id,
          body,
          commit,
          runId: Number(runId),
          checks: checksIn(marks),
          measured: !marks.includes(' unmeasured'),
        };
    }
  }
  return undefined;
}

function isLate(post: Post, existing: StickyComment): boolean {
  const { head } = post;
  if (existing.commit === post.commit) return post.yields;
  return post.commit !== head && (existing.commit === head || existing.runId > post.runId);
}

function markerOf(post: Post, existing: StickyComment | undefined): string {
  const checks = post.checks?.(existing?.commit === post.commit ? existing.checks : []).join();
  const marks = `${post.yields ? ' unmeasured' : ''}${checks ? ` findings=${checks}` : ''}`;
  return `<!-- perf-regression ${slug(post.name)} commit=${post.commit} run=${post.runId}${marks} -->`;
}

/** Two runs can both find no comment and make one. The later takes its own back, and says whether it did. */
async function withdrawn(api: Api, post: Post, id: number): Promise<boolean> {
  const first = await findComment(api, post);
  if (!first || !(first.id < id)) return false;
  await api.octokit.rest.issues.deleteComment({ ...api.repo, comment_id: id }).catch((error) => {
    // A retry finds it gone.
    if (httpStatus(error) !== 404) throw error;
  });
  return true;
}

/** Keeps one comment for each name. Returns what it did, for the log. */
export function postComment(api: Api, post: Post, mayWithdraw = true): Promise<string> {
  const { octokit, repo } = api;
  // A request that failed may still have made the comment, so each try looks for it first.
  let existing: StickyComment | undefined;
  async function attempt(): Promise<string> {
    existing = await findComment(api, post);
    const body = `${markerOf(post, existing)}\n${post.body}`;
    if (existing && isLate(post, existing)) return 'Left the comment as it is, since it has a newer report.';
    if (existing?.body === body) return 'The comment is up to date.';
    if (existing) {
      await octokit.rest.issues.updateComment({ ...repo, comment_id: existing.id, body });
      return 'Updated the comment.';
    }
    if (!post.create) return 'Nothing changed, so there is no comment.';
    const request = { retries: 0 };
    const { data } = await octokit.rest.issues.createComment({ ...repo, issue_number: post.pull, body, request });
    if (!mayWithdraw || !(await withdrawn(api, post, data.id).catch(() => false))) return 'Posted the comment.';
    // The other run may be for a push that this one has not heard of.
    return postComment(api, { ...post, head: undefined }, false);
  }
  return retrying(attempt, (error) => isServerError(error) || (!!existing && httpStatus(error) === 404));
}
