import { setTimeout as sleep } from 'node:timers/promises';

/** The promise's value, or `late` after `ms`, or `aborted`. It leaves no timer or listener behind. */
export function withTimeout<T>(promise: Promise<T>, ms: number, signal?: AbortSignal): Promise<T | 'late' | 'aborted'> {
  if (signal?.aborted) return Promise.resolve('aborted');
  return new Promise((resolve, reject) => {
    const abort = (): void => settle('aborted');
    // A longer delay overflows, and fires at once.
    const timer = setTimeout(() => settle('late'), Math.min(ms, 2 ** 31 - 1));
    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    };
    const settle = (value: T | 'late' | 'aborted'): void => {
      release();
      resolve(value);
    };
    signal?.addEventListener('abort', abort);
    promise.then(settle, (error) => {
      release();
      reject(error);
    });
  });
}
/** Waits for `ms`, or until `signal` aborts, which is no error. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}
