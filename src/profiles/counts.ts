import { callsOf, type Entry } from './profile.ts';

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
