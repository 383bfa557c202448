import { groupBy } from '../model/groups.ts';
import { familyOf } from './names.ts';
import { type Entry, type Profile, sumByName } from './profile.ts';

/** One kernel or function on both sides. A side that lacks it has no calls. */
export interface Mover {
  name: string;
  baseUs: number;
  headUs: number;
  baseCalls: number;
  headCalls: number;
  baseSteadyUs: number;
  headSteadyUs: number;
  /** Those that call it more often than they did, and by how much. The largest first. */
  newCallers: { name: string; calls: number }[];
  /** The base's kernel of the same family, whose place this one took. */
  replaces?: string;
  operator?: string;
}

export const riseOf = ({ baseUs, headUs }: Mover): number => headUs - baseUs;

/** Their time includes waiting for the slowest rank, so it says little of this one. */
export const isCollective = (name: string): boolean =>
  /[nr]ccl|msccl|cross_device_reduce|deep_ep|all_?(reduce|gather|to_?all)|reduce_?scatter/i.test(name.slice(0, 200));

const INDUCTOR = /^(triton_[a-z]{3}_\w*?)_\d+$/;

const sameCalls = (a: Entry, b: Entry): boolean => Math.abs(a.calls - b.calls) <= 1e-6 * a.calls;

/** Inductor numbers its kernels as it meets them. Where those of one name have changed, the number says nothing. */
function withoutNumbers(base: Entry[], head: Entry[]): [Entry[], Entry[]] {
  const changed = new Set<string | undefined>();
  for (const [own, others] of [
    [base, head],
    [head, base],
  ] as const) {
    const byName = new Map(others.map((entry) => [entry.name, entry]));
    for (const entry of own) {
      const other = byName.get(entry.name);
      if (!other || !sameCalls(entry, other)) changed.add(INDUCTOR.exec(entry.name)?.[1]);
    }
  }
  changed.delete(undefined);
  const renumbered = ({ name }: Entry): boolean => changed.has(INDUCTOR.exec(name)?.[1]);
  const merge = (entries: Entry[]): Entry[] => [
    ...entries.filter((entry) => !renumbered(entry)),
    ...sumByName(entries.filter(renumbered), (name) => name.replace(INDUCTOR, '$1_*')),
  ];
  return [merge(base), merge(head)];
}

/** An edit moves a function's line, and the two sides are checked out in different folders. */
const withoutPlace = (name: string): string =>
  name.replace(/ \(([^()]*)\)$/, (_, place: string) => ` (${place.replace(/^.*[\\/]|:\d+$/g, '')})`);

/** Pairs the entries of two profiles, largest rise first. */
export function moversOf(baseEntries: Entry[], headEntries: Entry[], subject: Profile['subject']): Mover[] {
  const sides =
    subject === 'function'
      ? [sumByName(baseEntries, withoutPlace), sumByName(headEntries, withoutPlace)]
      : withoutNumbers(baseEntries, headEntries);
  const [base, head] = [new Set(sides[0]), new Set(sides[1])];
  const movers: Mover[] = [];
  const add = (from: Entry | undefined, to: Entry | undefined): void => {
    movers.push({
      name: (to ?? from)?.name ?? '',
      baseUs: from?.us ?? 0,
      headUs: to?.us ?? 0,
      baseCalls: from?.calls ?? 0,
      headCalls: to?.calls ?? 0,
      baseSteadyUs: from?.steadyUs ?? from?.us ?? 0,
      headSteadyUs: to?.steadyUs ?? to?.us ?? 0,
      newCallers: [...(to?.callers ?? [])]
        .map(([name, calls]) => ({ name, calls: calls - (from?.callers?.get(name) ?? 0) }))
        .filter(({ calls }) => calls > 0)
        .sort((a, b) => b.calls - a.calls),
      ...(from && to && from.name !== to.name && { replaces: from.name }),
      ...(to?.operator && { operator: to.operator }),
    });
  };
  // Entries are longest first, so those with one key pair off in that order.
  const pairBy = (keyOf: (entry: Entry) => string): void => {
    for (const group of groupBy([...base, ...head], keyOf)) {
      const heads = group.filter((entry) => !base.has(entry));
      group.slice(0, Math.min(heads.length, group.length - heads.length)).forEach((from, index) => {
        const to = heads[index];
        add(from, to);
        base.delete(from);
        if (to) head.delete(to);
      });
    }
  };
  // Calls tell apart the kernels whose names a table cut to the same text.
  pairBy(({ name, calls }) => `${calls.toPrecision(6)} ${name}`);
  pairBy(({ name }) => name);
  if (subject === 'kernel') pairBy(({ name }) => (name.startsWith('Mem') ? name : familyOf(name)));
  for (const entry of base) add(entry, undefined);
  for (const entry of head) add(undefined, entry);
  return movers.sort((a, b) => riseOf(b) - riseOf(a));
}
