import type { Failure } from '../../model/failure.ts';
import type { Benchmark, Launch } from '../../model/run.ts';
import type { Launcher } from '../launcher.ts';
import { type Hide, identityHider, textHider } from './text.ts';
import type { Secret } from './variables.ts';

export function hideInFailure(failure: Failure, hide: Hide): Failure {
  return { ...failure, cause: hide(failure.cause), output: failure.output && hide(failure.output) };
}

function hideInFields<Value>(fields: Record<string, Value>, hide: Hide): Record<string, Value> {
  const inValue = (value: Value): Value => (typeof value === 'string' ? (hide(value) as Value) : value);
  for (const key in fields) {
    if (hide(key) === key && inValue(fields[key] as Value) === fields[key]) continue;
    return Object.fromEntries(Object.entries(fields).map(([name, value]) => [hide(name), inValue(value)]));
  }
  return fields;
}

type HideFields = <Value>(fields: Record<string, Value>) => Record<string, Value>;

/** Equal fields become one object. They are half the size of a benchmark, and every launch repeats them. */
function fieldHider(hide: Hide): HideFields {
  const known = new Map<string, object>();
  return (fields) => {
    const key = JSON.stringify(fields);
    if (!known.has(key)) known.set(key, hideInFields(fields, hide));
    return known.get(key) as typeof fields;
  };
}

/** Its `commit` stays: that is public, and is held against those of the two sides. */
function hideInBenchmark(given: Benchmark, hide: Hide, hideIdentity: Hide, hideFields: HideFields): Benchmark {
  const { digest, unread, failed, skipped } = given;
  return {
    ...given,
    benchmark: hideIdentity(given.benchmark),
    params: hideFields(given.params),
    settings: hideFields(given.settings),
    work: hideFields(given.work),
    metrics: given.metrics.map((one) => {
      const [metric, unit] = [hideIdentity(one.metric), hideIdentity(one.unit)];
      return metric === one.metric && unit === one.unit ? one : { ...one, metric, unit };
    }),
    ...(digest && { digest: hideIdentity(digest) }),
    ...(unread && { unread: unread.map(hide) }),
    ...(failed && { failed: hide(failed) }),
    ...(skipped && { skipped: hide(skipped) }),
  };
}

/** Takes secrets out of each launch as it ends, so that nothing that is compared, stored or shown ever has them. */
export function withoutSecrets(launcher: Launcher, secrets: readonly Secret[]): Launcher {
  const [hide, hideIdentity] = [textHider(secrets), identityHider(secrets)];
  const hideFields = fieldHider(hideIdentity);
  const inLaunch = ({ benchmarks, facts, ...rest }: Launch): Launch => ({
    ...rest,
    benchmarks: benchmarks.map((one) => hideInBenchmark(one, hide, hideIdentity, hideFields)),
    ...(facts && { facts: Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, hide(value)])) }),
  });
  return {
    ...launcher,
    async launch(...given): ReturnType<Launcher['launch']> {
      const outcome = await launcher.launch(...given);
      return 'failure' in outcome ? { ...outcome, failure: hideInFailure(outcome.failure, hide) } : inLaunch(outcome);
    },
  };
}
