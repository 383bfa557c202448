import { InvalidResult } from '../model/errors.ts';
import { excerpt, type Fields, isFields, textOf } from './fields.ts';

/** Names of a count of things that went wrong. */
export const FAILURES = /^(failed|failures|errors|(num|n)_(failed|errors)|failed_requests|exit_code)$/;

const NOTHING = /^(|-|0([.,]0+)?|no|none|null|false|n\/a)$/i;
const BAD_STATUS = /^(fail|error|crash|timeout|timed.out|oom|abort|killed)|out.of.memory/i;

/** What a field says went wrong, if anything. A number in it may be a numerical error, which is a measurement. */
function complaintIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(complaintIn).find(Boolean);
  if (isFields(value)) return complaintIn(value.message) ?? complaintIn(Object.values(value));
  return typeof value === 'number' || NOTHING.test(textOf(value).trim()) ? undefined : excerpt(value);
}

/** Throws if a user's own result or row says that its run failed. */
export function checkOutcome(record: Fields): void {
  const { error, status, success } = record;
  const said = complaintIn(error);
  if (said) throw new InvalidResult(`the run reports an error: ${said}`);
  if (BAD_STATUS.test(textOf(status)) || /^false$/i.test(textOf(success))) {
    throw new InvalidResult(`the run reports that it failed (${excerpt(status) || 'success is false'}).`);
  }
  for (const name of Object.keys(record).filter((key) => FAILURES.test(key))) {
    const value = record[name];
    const failure = Number.isInteger(value) ? value : complaintIn(value);
    if (failure) throw new InvalidResult(`the run failed: \`${name}\` is ${failure}.`);
  }
}
