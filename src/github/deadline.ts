/** The artifact and cache clients retry for up to two minutes by themselves. */
const TRANSFER_MS = 150_000;
const MIN_BYTES_PER_MS = 250;

export function transferDeadline(bytes = 0): number {
  return TRANSFER_MS + bytes / MIN_BYTES_PER_MS;
}

export class DeadlineError extends Error {}

/** Stops waiting after `ms`. The clients cannot be cancelled, so the call is left to end with the process. */
export function withDeadline<T>(call: Promise<T>, ms: number): Promise<T> {
  let timer: NodeJS.Timeout;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new DeadlineError(`no answer within ${Math.round(ms / 1000)} s`)), ms);
  });
  return Promise.race([call, late]).finally(() => clearTimeout(timer));
}
