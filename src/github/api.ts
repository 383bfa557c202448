import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { DeadlineError, withDeadline } from './deadline.ts';
import { retrying, TRIES } from './retry.ts';

/** One repository's REST API. */
export interface Api {
  octokit: ReturnType<typeof getOctokit>;
  repo: { owner: string; repo: string };
  token: string;
}

export const PER_PAGE = 100;

/** A GPU runner sits idle while the action waits, so a longer wait for the rate limit is an error. */
const MAX_WAIT_S = 120;

/** GitHub itself ends a request after ten seconds. */
const REQUEST_MS = 20_000;

/** A plugin that makes a stalled request fail as a gateway's timeout would, so that it is retried. */
function deadline(ms: number): Parameters<typeof getOctokit>[2] & {} {
  return (octokit) =>
    octokit.hook.wrap('request', (request, options) =>
      withDeadline(Promise.resolve(request(options)), ms).catch((error) => {
        throw error instanceof DeadlineError ? Object.assign(error, { status: 504, request: options }) : error;
      }),
    );
}

export function openApi(token: string, repository: string, log: Log, requestMs = REQUEST_MS): Api {
  const [owner = '', repo = ''] = repository.split('/');
  const wait = (seconds: number, _options: unknown, _octokit: unknown, retries: number): boolean => {
    const worthIt = seconds <= MAX_WAIT_S && retries + 1 < TRIES;
    if (worthIt) log.info(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    return worthIt;
  };
  const options = {
    throttle: { onRateLimit: wait, onSecondaryRateLimit: wait },
    // 429 is left to the throttling plugin, which obeys `retry-after`.
    retry: { doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
  };
  return { octokit: getOctokit(token, options, deadline(requestMs), retry, throttling), repo: { owner, repo }, token };
}

export function httpStatus(error: unknown): number | undefined {
  return error instanceof Error && 'status' in error && typeof error.status === 'number' ? error.status : undefined;
}

export function isRateLimit(error: unknown): boolean {
  return httpStatus(error) === 429 || (httpStatus(error) === 403 && /rate limit/i.test(messageOf(error)));
}

/** Also where no answer came. */
export function isServerError(error: unknown): boolean {
  return (httpStatus(error) ?? 500) >= 500;
}

/** A private repository answers 404 to a token that may not look. */
export function isForbidden(error: unknown): boolean {
  return [401, 403, 404].includes(httpStatus(error) ?? 0) && !isRateLimit(error);
}

/** A failed call in words, with the remedy. `permission` is the one that the call needs. */
export function explain(error: unknown, permission: string): string {
  const status = httpStatus(error);
  if (isRateLimit(error)) return "GitHub's rate limit for this token is used up. Run the job again later.";
  if (isForbidden(error))
    return `The token lacks a permission (HTTP ${status}). Add \`${permission}\` to the job's \`permissions\`.`;
  return `GitHub did not answer as it should (${status ? `HTTP ${status}: ` : ''}${messageOf(error)}). Run the job again.`;
}

/** For something that GitHub has just listed. A 404 is then a transient fault, and never proof that it is gone. */
export function whileListed<T>(call: () => Promise<T>, what: string): Promise<T> {
  return retrying(call, (error) => httpStatus(error) === 404).catch((error) => {
    throw httpStatus(error) === 404 ? new Error(`HTTP 404 for ${what}, which it still lists`) : error;
  });
}

/** For `.catch`: rethrows a failed call in words. */
export function needing(permission: string): (error: unknown) => never {
  return (error) => {
    throw new Error(explain(error, permission), { cause: error });
  };
}
