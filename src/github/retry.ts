import pRetry from 'p-retry';

export const TRIES = 4;

/** The one back-off policy, for what GitHub's clients do not try again by themselves: after 1, 3 and 9 seconds. */
export function retrying<T>(work: (attempt: number) => Promise<T>, isTransient: (error: Error) => boolean): Promise<T> {
  return pRetry(work, { retries: TRIES - 1, factor: 3, shouldRetry: ({ error }) => isTransient(error) });
}
