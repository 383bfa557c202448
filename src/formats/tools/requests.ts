import { InvalidResult } from '../../model/errors.ts';
import { excerpt, listOf, numberOf } from '../fields.ts';

/** `request_throughput`, where its two printed decimals move it in steps of over 2%. Token rates say the same. */
export function coarselyPrinted(requestThroughput: unknown): string[] {
  return numberOf(requestThroughput) < 0.5 ? ['request_throughput'] : [];
}

/** Throws unless every request of a load test succeeded. Each figure may be absent. */
export function checkRequests(counts: Partial<Record<'completed' | 'failed' | 'asked' | 'errors', unknown>>): void {
  const errors = listOf(counts.errors).filter(Boolean);
  const completed = numberOf(counts.completed);
  const failed = Math.max(numberOf(counts.failed) || 0, errors.length, numberOf(counts.asked) - completed || 0);
  if (failed === 0 && completed !== 0) return;
  // The last line of a Python traceback names the error.
  const first = excerpt(typeof errors[0] === 'string' ? errors[0].trim().split('\n').at(-1) : '');
  const total = Math.max(numberOf(counts.asked) || 0, completed + failed);
  const uncounted = completed === 0 ? '0 requests completed' : `${failed} requests failed`;
  const tally = total > 0 ? `${completed} of ${total} requests completed, ${failed} failed` : uncounted;
  throw new InvalidResult(`${tally}.${first && ` The first error: ${first}`}`);
}
