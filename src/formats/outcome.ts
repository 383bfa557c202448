import { InvalidResult } from '../model/errors.ts';
import { CHECK, FAULT_FLAG } from '../model/roles.ts';
import { excerpt, isFields, textOf } from './fields.ts';

const NOTHING = /^(|-|0([.,]0+)?|no|none|null|false|n\/a)$/i;
const BAD_STATUS =
  /^\W*(fail|error|crash|timeout|timed.out|oom|abort|killed|invalid|wrong|incorrect|mismatch)|out.of.memory|[❌✗]/i;

/** What a field says went wrong, if anything. A number in it may be a numerical error, which is a measurement. */
function complaintIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(complaintIn).find(Boolean);
  if (isFields(value)) return complaintIn(value.message) ?? complaintIn(Object.values(value));
  return typeof value === 'number' || NOTHING.test(textOf(value).trim()) ? undefined : excerpt(value);
}

export function isSkipped(cells: Map<string, unknown>): boolean {
  const status = textOf(cells.get('status'));
  return /^(skip|unsupported|not.(run|supported))/i.test(status) || /^(true|yes)$/i.test(textOf(cells.get('skipped')));
}

/** Throws if a column of validity says that the run failed, or that its output is wrong. `key` is its name's slug. */
export function checkValidity(name: string, key: string, value: unknown): void {
  const text = textOf(value).trim();
  if (/^error(_message)?$/.test(key)) {
    const said = complaintIn(value);
    if (said) throw new InvalidResult(`the run reports an error: ${said}`);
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
    if (said) throw new InvalidResult(`the run failed: \`${name}\` is ${said}.`);
  }
}
