import * as z from 'zod';
import type { NamedValues } from '../model/causes.ts';
import { type RecordedRun, recordedRunSchema } from '../model/history.ts';

/** What differs from the last run that has this field. Null removes a name. */
const changes = z.record(z.string(), z.string().nullable()).optional();
type Changes = NonNullable<z.output<typeof changes>>;

export const storedRunSchema = recordedRunSchema.extend({ environment: changes, facts: changes });
type StoredRun = z.output<typeof storedRunSchema>;

const FIELDS = ['environment', 'facts'] as const;

/** In memory each run has its whole environment, so that runs can be merged and dropped. A file has only the changes. */
export function toChanges(runs: readonly RecordedRun[]): StoredRun[] {
  const last: Record<(typeof FIELDS)[number], NamedValues> = { environment: {}, facts: {} };
  return runs.map((run) => {
    const stored: StoredRun = { ...run };
    for (const field of FIELDS) {
      const [before, now] = [last[field], run[field]];
      if (!now) continue;
      const names =
        now === before ? [] : Object.keys({ ...before, ...now }).filter((name) => before[name] !== now[name]);
      stored[field] = Object.fromEntries(
        names.map((name) => [name, Object.hasOwn(now, name) ? (now[name] ?? null) : null]),
      );
      last[field] = now;
    }
    return stored;
  });
}

function apply(before: NamedValues, changed: Changes): NamedValues {
  if (Object.keys(changed).length === 0) return before;
  const entries = Object.entries({ ...before, ...changed });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

export function fromChanges(stored: readonly StoredRun[]): RecordedRun[] {
  const last: Record<(typeof FIELDS)[number], NamedValues> = { environment: {}, facts: {} };
  return stored.map(({ environment, facts, ...rest }) => {
    const run: RecordedRun = rest;
    for (const [field, changed] of [
      ['environment', environment],
      ['facts', facts],
    ] as const) {
      if (changed) run[field] = last[field] = apply(last[field], changed);
    }
    return run;
  });
}
