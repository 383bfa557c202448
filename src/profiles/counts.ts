import type { RecordedCounts } from '../model/runner-metrics.ts';
import { addActivities, callsOf, type Entry, type Profile, sumOf } from './profile.ts';

/** API calls by name, of CUDA's runtime and driver and of HIP. nsys adds a version: `cudaGraphLaunch_v10000`. */
export const COUNTS = {
  kernelLaunches: { label: 'kernel launches', calls: /^(cuda|cu|hip\w*)Launch(Cooperative)?Kernel/ },
  graphLaunches: { label: 'graph launches', calls: /^(cuda|cu|hip)GraphLaunch/ },
  streamSyncs: { label: 'stream syncs', calls: /^(cuda|cu|hip)StreamSynchronize/ },
  eventSyncs: { label: 'event syncs', calls: /^(cuda|cu|hip)EventSynchronize/ },
  deviceSyncs: { label: 'device syncs', calls: /^(cuda|cu|hip)(Device|Ctx)Synchronize/ },
  blockingCopies: { label: 'blocking copies', calls: /^(cuda|cu|hip)Memcpy(?!\w*Async)/ },
};

export type CountName = keyof typeof COUNTS;

export const COUNT_NAMES = Object.keys(COUNTS) as CountName[];

export const isCounted = (name: string): boolean => COUNT_NAMES.some((count) => COUNTS[count].calls.test(name));

/** Reading a tensor's value waits for the device too, and is all that a trace of a CPU shows of a sync. */
export const isSync = (name: string): boolean =>
  /^(cuda|cu|hip)\w+Synchronize|^aten::(item|_local_scalar_dense)$/.test(name);

/** Empty for a profile with no calls of CUDA or HIP. Where rows are left out, a call that is not listed is unknown, not zero. */
export function countsOf(api: readonly Entry[], partial: boolean): Partial<Record<CountName, number>> {
  const complete = !partial && api.some(({ name }) => /^(cu|_*hip)/.test(name));
  return Object.fromEntries(
    COUNT_NAMES.flatMap((count) => {
      const calls = api.filter(({ name }) => COUNTS[count].calls.test(name));
      return calls.length > 0 || complete ? [[count, callsOf(calls)]] : [];
    }),
  );
}

/**
 * What `counts: true` records: for each decode step, or else each step, or else in all. With no GPU, the operators
 * stand for the launches. A count that the profile cannot tell is absent.
 */
export function recordedCounts(profile: Profile): RecordedCounts {
  const decode = profile.phases.filter(({ name }) => name === 'decode');
  const phases = decode.length > 0 ? decode : profile.phases;
  const steps = sumOf(phases, (phase) => phase.steps);
  const { api, copies, entries } = steps > 0 ? addActivities(phases) : profile;
  const named = (list: Entry[], pattern: RegExp): number => callsOf(list.filter(({ name }) => pattern.test(name)));
  if (profile.subject === 'operator') {
    const [syncs, copied] = [named(entries, /^aten::_local_scalar_dense$/), named(entries, /^aten::copy_$/)];
    return { steps, calls: { launches: callsOf(entries), syncs, copies: copied } };
  }
  // A table leaves out its shortest rows, so a call that it lacks is unknown.
  const partial = profile.tool === 'torch table';
  if (Object.keys(countsOf(profile.api, partial)).length === 0) return { steps, calls: {} };
  const calls = {
    launches: named(api, COUNTS.kernelLaunches.calls),
    graph_launches: named(api, COUNTS.graphLaunches.calls),
    syncs: named(api, /^(cuda|cu|hip)\w+Synchronize/),
    // A copy inside a graph has no call of its own.
    copies: Math.max(named(api, /^(cuda|cu|hip)Memcpy/), named(copies, /memcpy/i)),
  };
  return { steps, calls: Object.fromEntries(Object.entries(calls).filter(([, count]) => count > 0 || !partial)) };
}
