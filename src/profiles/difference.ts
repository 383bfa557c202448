import { median } from '../model/numbers.ts';
import { describeNumber, quote } from '../model/text.ts';
import { COUNT_NAMES, type CountName, countsOf } from './counts.ts';
import { isCollective, type Mover, moversOf } from './movers.ts';
import {
  type Activity,
  addActivities,
  callsOf,
  type Entry,
  type Phase,
  type PhaseName,
  type Profile,
  scaleActivity,
  sumOf,
  timeOf,
} from './profile.ts';

export interface Sides<T> {
  base: T;
  head: T;
}

/** The same amount of work on each side, compared. */
export interface Comparison extends Sides<Activity> {
  counts: Partial<Record<CountName, Sides<number>>>;
  /** Largest rise first, without the collectives. */
  movers: Mover[];
  collectives: Mover[];
  host: Record<'operators' | 'functions' | 'api', Mover[]>;
}

export interface Difference extends Pick<Profile, 'subject' | 'tool'> {
  /** Why the times cannot be compared. */
  reason?: string;
  /** Whether that is because a capture includes start-up. */
  startUp?: boolean;
  /** The whole capture, with the head scaled to the base's number of steps. Absent for another tool or device. */
  whole?: Comparison;
  /** The rank that the others wait for, more than they did. */
  straggler?: string | undefined;
  /** One step of each phase in which both sides did the same work. `steps` are the head's. */
  phases: (Comparison & { name: PhaseName; steps: number })[];
}

/** Two captures of one workload differ by this much in the size of their steps, and in how often a kernel runs. */
const SAME_TOKENS = 1.1;
const SAME_CALLS = 1.05;

const START_UP = /^(cuda|cu|hip)(Init|ModuleLoad|LibraryLoad|GraphInstantiate)/;

const apart = (a: number, b: number, ratio: number): boolean => a > b * ratio || b > a * ratio;

function compare(base: Activity, head: Activity, { subject, tool }: Profile): Comparison {
  const partial = tool === 'torch table';
  const listed = (own: Entry[], others: Entry[]): Entry[] =>
    partial ? own.filter(({ name }) => others.some((other) => other.name === name)) : own;
  const [before, after] = [
    countsOf(listed(base.api, head.api), partial),
    countsOf(listed(head.api, base.api), partial),
  ];
  const counts = COUNT_NAMES.filter((name) => name in before && name in after).map((name) => [
    name,
    { base: before[name], head: after[name] },
  ]);
  // Copied, so that a profile can be compared with itself.
  const copied = (entries: Entry[]): Entry[] => entries.map((entry) => ({ ...entry }));
  const all = ({ entries, copies }: Activity): Entry[] => copied([...entries, ...copies]);
  const movers = moversOf(all(base), all(head), subject);
  const waits = ({ name }: Mover): boolean => subject === 'kernel' && isCollective(name);
  // A list that only one side recorded has not changed.
  const onHost = (list: keyof Comparison['host']): Mover[] => {
    const [from, to] = [listed(base[list], head[list]), listed(head[list], base[list])];
    return from.length > 0 && to.length > 0 ? moversOf(copied(from), copied(to), 'operator') : [];
  };
  return {
    base,
    head,
    host: { operators: onHost('operators'), functions: onHost('functions'), api: onHost('api') },
    counts: Object.fromEntries(counts),
    movers: movers.filter((mover) => !waits(mover)),
    collectives: movers.filter(waits),
  };
}

function otherSetup(base: Profile, head: Profile): string | undefined {
  if (base.tool !== head.tool) return `they come from different tools (${base.tool} and ${head.tool})`;
  if (base.subject !== head.subject) return `one lists ${base.subject}s and the other ${head.subject}s`;
  const [from, to] = [base.gpus[0], head.gpus[0]];
  if (from?.name && to?.name && from.name !== to.name) {
    return `they come from different devices (${quote(String(from.name))} and ${quote(String(to.name))})`;
  }
  const vendor = ({ api }: Profile): string | undefined => api[0] && (/^_*hip/.test(api[0].name) ? 'HIP' : 'CUDA');
  const traits = [
    [from?.multiprocessors, to?.multiprocessors],
    [vendor(base), vendor(head)],
  ];
  if (traits.some(([a, b]) => a && b && a !== b)) return 'they come from different devices';
  if (base.gpus.length !== head.gpus.length) return `they cover ${base.gpus.length} and ${head.gpus.length} GPUs`;
  return undefined;
}

/** Loading and graph capture do no harm where both sides did exactly the same, as when a whole process is captured. */
function hasStartUp({ base, head, movers }: Comparison): boolean {
  const [before = [], after = []] = [base, head].map(({ api }) => api.filter(({ name }) => START_UP.test(name)));
  const costly = timeOf(before) > 0.02 * base.totalUs || timeOf(after) > 0.02 * head.totalUs;
  const fewer = movers.filter(({ baseCalls, headCalls }) => headCalls > 0 && baseCalls > headCalls * SAME_CALLS);
  const tuned = sumOf(fewer, ({ baseUs }) => baseUs) > 0.05 * base.totalUs;
  return costly && (tuned || apart(callsOf(before), callsOf(after), 1.001));
}

/** Triton's autotuner flushes the L2 cache before each trial, by zeroing 256 MB of integers. */
function hasAutotuning({ entries, totalUs }: Activity): boolean {
  return entries.some(
    ({ name, us, calls }) => name.includes('FillFunctor<int>') && us > 30 * calls && us > totalUs / 10,
  );
}

/** A slowdown changes how often a few kernels run. More work changes it for most. */
function otherWork({ movers }: Comparison, { subject }: Profile): string | undefined {
  if (subject === 'function') return undefined;
  const ratios = movers.filter((mover) => mover.baseCalls && mover.headCalls).map((m) => m.headCalls / m.baseCalls);
  const fewest = Math.min(...(['baseCalls', 'headCalls'] as const).map((side) => movers.filter((m) => m[side]).length));
  if (fewest >= 8 && ratios.length < fewest / 3) return `they have few ${subject}s in common, so they ran other work`;
  const [more, fewer] = [
    ratios.filter((ratio) => ratio > SAME_CALLS),
    ratios.filter((ratio) => ratio * SAME_CALLS < 1),
  ];
  const most = more.length > fewer.length ? more : fewer;
  if (most.length < 2 || most.length <= ratios.length / 2) return undefined;
  return `they hold different amounts of work (most ${subject}s run ${describeNumber(median(most))} times as often in the head)`;
}

const START_UP_REASONS = {
  loading: 'the capture includes start-up (module loads or graph captures), which differs between the sides',
  tuning: 'the capture includes start-up (autotuning)',
};

function whyNot(comparison: Comparison, profile: Profile): string | undefined {
  if (hasStartUp(comparison)) return START_UP_REASONS.loading;
  if (hasAutotuning(comparison.base) || hasAutotuning(comparison.head)) return START_UP_REASONS.tuning;
  return otherWork(comparison, profile);
}

/** A collective ends on all ranks at once, so the rank that comes last spends the least time in it. */
function stragglerOf(base: Profile, head: Profile, whole: Comparison): string | undefined {
  const [last] = [...head.gpus].sort((a, b) => a.collectiveUs - b.collectiveUs);
  const before = base.gpus.find(({ id }) => id === last?.id);
  if (!last || !before || head.gpus.length < 2) return undefined;
  const others = ({ gpus }: Profile): number =>
    median(gpus.filter(({ id }) => id !== last.id).map(({ collectiveUs }) => collectiveUs));
  // In the time of the base's whole capture, whatever the number of steps.
  const scale = whole.head.totalUs / head.totalUs / (whole.base.totalUs / base.totalUs);
  const [own, theirs] = [scale * last.collectiveUs - before.collectiveUs, scale * others(head) - others(base)];
  if (theirs < (0.05 * base.totalUs) / base.gpus.length || own > theirs / 2) return undefined;
  const [rank, index] = last.id.split('/');
  return rank ? `rank ${rank}` : `GPU ${index}`;
}

export function differenceOf(base: Profile, head: Profile): Difference {
  const { subject, tool } = base;
  const setup = otherSetup(base, head);
  if (setup) return { subject, tool, reason: setup, phases: [] };

  const pairs = base.phases.flatMap((from) => {
    const to = head.phases.find(({ name }) => name === from.name);
    return to ? [{ from, to }] : [];
  });
  const size = ({ tokens, steps }: Phase): number => tokens / steps;
  const judged = pairs.map(({ from, to }) => {
    const step = compare(scaleActivity(from, 1 / from.steps), scaleActivity(to, 1 / to.steps), base);
    const sizes = `${describeNumber(size(from))} and ${describeNumber(size(to))} tokens a step`;
    const otherSize = from.tokens > 0 && to.tokens > 0 && apart(size(from), size(to), SAME_TOKENS);
    const reason = otherSize ? `they hold different amounts of work (${sizes})` : whyNot(step, base);
    return { from, to, reason, phase: { ...step, name: from.name, steps: to.steps } };
  });
  const alike = judged.filter(({ reason }) => !reason);
  if (alike.length === 0) {
    const whole = compare(base, head, base);
    const disjoint = base.phases.length > 0 && head.phases.length > 0 && pairs.length === 0;
    const reason = judged[0]?.reason ?? (disjoint ? 'they hold different kinds of step' : whyNot(whole, base));
    const startUp = Object.values(START_UP_REASONS).some((one) => one === reason);
    return { subject, tool, reason, startUp, whole, phases: [], straggler: stragglerOf(base, head, whole) };
  }

  // Work outside the steps is left out, unless the captures are cut alike and so can be compared as they are.
  const outside = ({ entries, phases }: Profile): number => callsOf(entries) - sumOf(phases, (p) => callsOf(p.entries));
  const cutAlike =
    alike.length === Math.max(base.phases.length, head.phases.length) &&
    alike.every(({ from, to }) => from.steps === to.steps) &&
    outside(base) === outside(head);
  const whole = cutAlike
    ? compare(base, head, base)
    : compare(
        addActivities(alike.map(({ from }) => from)),
        addActivities(alike.map(({ from, to }) => scaleActivity(to, from.steps / to.steps))),
        base,
      );
  return { subject, tool, whole, phases: alike.map(({ phase }) => phase), straggler: stragglerOf(base, head, whole) };
}
