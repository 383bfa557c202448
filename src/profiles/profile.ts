import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';

/** A kernel, copy, API call or function, summed over its calls. */
export interface Entry {
  name: string;
  /** Microseconds; in folded stacks, which have no unit, samples. */
  us: number;
  /** In a sampling profile, samples. */
  calls: number;
  /** `us` without disturbed calls and start-up, where the profile tells them apart. */
  steadyUs?: number;
  /** Its calls by the operator or function that made them. */
  callers?: ReadonlyMap<string, number>;
  /** The operator that launched it, where a table cuts the kernel's own name short. */
  operator?: string;
}

/** Summed over GPUs. Busy time is the union of a GPU's kernels, copies and memsets over its streams. */
export interface Timeline {
  busyUs: number;
  idleUs: number;
  longestGapUs: number;
}

/** What ran in a capture, or in some of its steps. Each list is longest first. */
export interface Activity {
  totalUs: number;
  /** A table that cuts names short can have one name several times. */
  entries: Entry[];
  copies: Entry[];
  api: Entry[];
  /** The host's self times, beside the entries. */
  operators: Entry[];
  functions: Entry[];
  timeline?: Timeline;
}

const LISTS = ['entries', 'copies', 'api', 'operators', 'functions'] as const;
type Lists = Pick<Activity, (typeof LISTS)[number]>;

export const listsOf = (make: (list: keyof Lists) => Entry[]): Lists =>
  Object.fromEntries(LISTS.map((list) => [list, make(list)])) as Lists;

export type PhaseName = 'decode' | 'prefill' | '';

/** The steps of one kind. The name is empty where the profile does not tell prefill from decode. */
export interface Phase extends Activity {
  name: PhaseName;
  steps: number;
  /** Tokens, summed over the steps; 0 where their names do not say. */
  tokens: number;
}

/** In order of preference, where a folder holds several. */
export const TOOLS = ['Kineto', 'nsys', 'rocprof', 'torch table', 'V8', 'speedscope', 'folded stacks'] as const;

export interface Gpu {
  /** Its rank and index. */
  id: string;
  streams: number;
  name?: string;
  multiprocessors?: number;
  /** Its steady time in collectives. */
  collectiveUs: number;
}

export interface Profile extends Activity {
  tool: (typeof TOOLS)[number];
  /** What the entries are. */
  subject: 'kernel' | 'operator' | 'function' | 'API call';
  gpus: Gpu[];
  phases: Phase[];
  /** GPU work that was launched before the capture began. Busy time is without that work. */
  launchedEarlier?: { kernels: number; busyUs: number; spanUs: number };
  /** It cuts names short or leaves rows out. */
  abridged?: boolean;
  warnings: string[];
}

/** A file of another kind, which a folder may hold beside its profiles. A damaged profile is an InputError. */
export class NotAProfile extends InputError {}

export const sumOf = <T>(items: readonly T[], of: (item: T) => number): number =>
  items.reduce((sum, item) => sum + of(item), 0);

export const timeOf = (entries: readonly Entry[]): number => sumOf(entries, ({ us }) => us);

export const callsOf = (entries: readonly Entry[]): number => sumOf(entries, ({ calls }) => calls);

export const longestFirst = (entries: Iterable<Entry>): Entry[] => [...entries].sort((a, b) => b.us - a.us);

/** Sums time and calls by name. */
export class Totals {
  private readonly byName = new Map<string, Entry & { steadyUs: number }>();

  add(name: string, us: number, calls = 1, isSteady = true): void {
    const entry = this.byName.get(name) ?? { name, us: 0, calls: 0, steadyUs: 0 };
    this.byName.set(name, entry);
    entry.us += us;
    entry.calls += calls;
    if (isSteady) entry.steadyUs += us;
  }

  entries(): Entry[] {
    return longestFirst(this.byName.values());
  }
}

export function sumByName(entries: readonly Entry[], nameOf = (name: string): string => name): Entry[] {
  const sums = groupBy(entries, ({ name }) => nameOf(name)).map((same): Entry => {
    const callers = new Map<string, number>();
    for (const [name, calls] of same.flatMap((entry) => [...(entry.callers ?? [])])) {
      callers.set(name, (callers.get(name) ?? 0) + calls);
    }
    const steadyUs = sumOf(same, (entry) => entry.steadyUs ?? entry.us);
    return { name: nameOf(same[0]?.name ?? ''), us: timeOf(same), calls: callsOf(same), steadyUs, callers };
  });
  return longestFirst(sums);
}

export function profileOf(tool: Profile['tool'], subject: Profile['subject'], parts: Partial<Profile>): Profile {
  const { entries = [] } = parts;
  const empty = { ...listsOf(() => []), gpus: [], phases: [], warnings: [] };
  return { tool, subject, totalUs: timeOf(entries), ...empty, ...parts };
}

export function addActivities(parts: readonly Activity[]): Activity {
  const sum = (list: keyof Lists): Entry[] => {
    const lists = parts.map((part) => part[list]).filter((entries) => entries.length > 0);
    return lists.length > 1 ? sumByName(lists.flat()) : (lists[0] ?? []);
  };
  const timelines = parts.flatMap(({ timeline }) => timeline ?? []);
  return {
    totalUs: sumOf(parts, ({ totalUs }) => totalUs),
    ...listsOf(sum),
    timeline: timelines.length > 0 ? addTimelines(timelines) : undefined,
  };
}

export function addTimelines(timelines: readonly Timeline[]): Timeline {
  return {
    busyUs: sumOf(timelines, ({ busyUs }) => busyUs),
    idleUs: sumOf(timelines, ({ idleUs }) => idleUs),
    longestGapUs: timelines.reduce((most, { longestGapUs }) => Math.max(most, longestGapUs), 0),
  };
}

export function scaleActivity(activity: Activity, by: number): Activity {
  const { totalUs, timeline } = activity;
  const scale = (entry: Entry): Entry => ({
    ...entry,
    us: entry.us * by,
    calls: entry.calls * by,
    steadyUs: (entry.steadyUs ?? entry.us) * by,
    callers: new Map([...(entry.callers ?? [])].map(([name, calls]) => [name, calls * by])),
  });
  return {
    totalUs: totalUs * by,
    ...listsOf((list) => activity[list].map(scale)),
    timeline: timeline && { ...timeline, busyUs: timeline.busyUs * by, idleUs: timeline.idleUs * by },
  };
}

/**
 * One profile for the files of one capture: its ranks, or its reports. Files that would count the same work twice
 * give way to the fullest account of it, and an engine's front end gives way to its GPUs.
 */
export function combineProfiles(profiles: readonly [Profile, ...Profile[]]): Profile {
  const order = ({ tool, subject, entries, abridged }: Profile): number =>
    (entries.length === 0 ? 200 : subject === 'kernel' ? 0 : 100) + 2 * TOOLS.indexOf(tool) + Number(!!abridged);
  const best = profiles.reduce((a, b) => (order(b) < order(a) ? b : a));
  const kept = profiles.filter(
    (other) => order(other) === order(best) || (other.tool === best.tool && other.entries.length === 0),
  );
  const all = addActivities(kept);
  const apiOnly = all.entries.length === 0 && all.api.length > 0;
  const earlier = kept.flatMap(({ launchedEarlier }) => launchedEarlier ?? []);
  return {
    ...best,
    ...all,
    ...(apiOnly && { subject: 'API call', entries: all.api, totalUs: timeOf(all.api) }),
    gpus: [...new Map(kept.flatMap(({ gpus }) => gpus.map((gpu) => [gpu.id, gpu] as const))).values()],
    phases: groupBy(
      kept.flatMap(({ phases }) => phases),
      ({ name }) => name,
    ).map((same) => ({
      ...addActivities(same),
      name: same[0]?.name ?? '',
      steps: sumOf(same, ({ steps }) => steps),
      tokens: sumOf(same, ({ tokens }) => tokens),
    })),
    launchedEarlier: earlier[0] && {
      kernels: sumOf(earlier, ({ kernels }) => kernels),
      busyUs: sumOf(earlier, ({ busyUs }) => busyUs),
      spanUs: sumOf(earlier, ({ spanUs }) => spanUs),
    },
    warnings: kept.flatMap(({ warnings }) => warnings),
  };
}
