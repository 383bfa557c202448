import { InvalidResult } from '../model/errors.ts';
import { CHECK, FAULT_FLAG } from '../model/roles.ts';
import { quote } from '../model/text.ts';
import { excerpt, isFields, textOf } from './fields.ts';

const NOTHING = /^(|-|0([.,]0+)?|no|none|null|false|n\/a)$/i;
const BAD_STATUS =
  /^\W*(fail|error|crash|timeout|timed.out|oom|abort|killed|invalid|wrong|incorrect|mismatch)|^.{0,40}(?<!no |0 |without )(\b|_)(fail(ed|ure)?|crashed|timeout|timed.out|oom|aborted|killed)\b|^\w+[ _]?error\b(?<!no.error)|out.?of.?memory|[❌✗]/i;

/** Whether a cell says that its run failed, as `OOM` and `RUN FAILED` do. */
export const isFailure = (cell: unknown): boolean => typeof cell === 'string' && BAD_STATUS.test(cell);

/** What a field says went wrong, if anything. A number in it may be a numerical error, which is a measurement. */
function complaintIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(complaintIn).find(Boolean);
  if (isFields(value)) return complaintIn(value.message) ?? complaintIn(Object.values(value));
  return typeof value === 'number' || NOTHING.test(textOf(value).trim()) ? undefined : excerpt(value);
}

/** Why a record says that it was not run, if it does. */
export function whySkipped(cells: Map<string, unknown>): string | undefined {
  const status = excerpt(cells.get('status'));
  if (/^(skip|unsupported|not.(run|supported))/i.test(status)) return `its status is ${quote(status)}`;
  return /^(true|yes)$/i.test(textOf(cells.get('skipped'))) ? '`skipped` is true' : undefined;
}

/** What a column of validity says, if that is that the run failed or that its output is wrong. `key` is its name's slug. */
export function whyInvalid(name: string, key: string, value: unknown): InvalidResult | undefined {
  const text = textOf(value).trim();
  if (/^(error(_message)?|exception)$/.test(key)) {
    const said = complaintIn(value);
    if (said) return new InvalidResult(`the run reports an error: ${said}`);
  } else if (key !== 'skipped') {
    const counts = /fail|err|wrong|mismatch|code/.test(key) || FAULT_FLAG.test(key);
    const denied = (CHECK.test(key) ? /^(false|no|0)$/i : /^(false|no)$/i).test(text) || BAD_STATUS.test(text);
    // Errors may be counted by kind, or listed by code.
    const numbers = [value]
      .flat()
      .flatMap((item) => (isFields(item) ? Object.values(item) : item === value ? item : []));
    const said = counts
      ? (numbers.find((one) => Number.isInteger(one) && one) ?? complaintIn(value))
      : denied && excerpt(text);
    if (said) return new InvalidResult(`the run failed: \`${name}\` is ${said}.`);
  }
  return undefined;
}
