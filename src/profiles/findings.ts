import { median } from '../model/numbers.ts';
import { isCounted, isSync } from './counts.ts';
import type { Comparison } from './difference.ts';
import { isWrapper } from './host.ts';
import { isCollective, type Mover } from './movers.ts';
import { callsOf, type Profile, sumOf } from './profile.ts';

export type Subject = Profile['subject'];

/** One cause: a kernel, operator, API call or function, with all that it calls more often. */
export interface Finding {
  subject: Subject;
  leader: Mover;
  /** The dearest first. */
  callees: Mover[];
  /** It runs more often. Otherwise only its time rose. */
  counted: boolean;
  /** It makes the host wait for the device, which costs far more than its own time. */
  syncs: boolean;
  /** The time that it adds, with disturbed calls left out. */
  riseUs: number;
}

/**
 * How much slower than the rest of its capture something must be: `spreads` times the median deviation among the rest,
 * and from `least` to `MOST` times. On a shared host, an operator that is bound by memory varies by seven such deviations
 * between two captures of the same code.
 */
const NOISE: Record<Subject, { least: number; spreads: number }> = {
  kernel: { least: 1.05, spreads: 5 },
  operator: { least: 1.2, spreads: 10 },
  function: { least: 1.1, spreads: 10 },
  'API call': { least: 1.2, spreads: 10 },
};
const MOST = 2;

/** A function with no more samples says nothing of the noise. */
const FEW_SAMPLES = 20;

/** Steps of one workload differ by this much in how often something runs. */
const SAME_CALLS = 1.02;

/** Their time, and how often they poll, follow from how long others take. */
const WAITS = /^(cuda|cu|hip)\w*(Synchronize|Query|Memcpy)|^\((idle|program|no stack)\)$/;

const runsMoreOften = ({ baseCalls, headCalls }: Mover): boolean => headCalls > baseCalls * SAME_CALLS;

/** By what factor the others of a kind got slower as a whole, and how far beyond that one of them may be by chance. */
function noiseOf(subject: Subject, others: readonly Mover[]): { drift: number; margin: number } {
  const logs = others.map(({ baseSteadyUs, headSteadyUs }) => Math.log(headSteadyUs / baseSteadyUs));
  const { least, spreads } = NOISE[subject];
  // Of a few, most may be causes themselves.
  if (logs.length < 5) return { drift: logs.length > 0 ? Math.exp(Math.max(0, Math.min(...logs))) : 1, margin: least };
  const middle = median(logs);
  const spread = median(logs.map((log) => Math.abs(log - middle)));
  return { drift: Math.exp(Math.max(0, middle)), margin: Math.min(MOST, Math.max(least, Math.exp(spreads * spread))) };
}

/**
 * A count of samples varies by about its square root. A busy host gives the rest of the profile more samples too, and
 * can slow one function twice as much, as a logarithm.
 */
function tookMoreSamples([from, to]: [number, number], [restFrom, restTo]: [number, number]): boolean {
  const drift = restFrom > FEW_SAMPLES ? Math.max(1, restTo / restFrom) : 1;
  return to - drift ** 2 * from > 3 * Math.sqrt(from + to);
}

/** Each mover that runs more often goes to the outermost caller that does too, if such callers make most of its new calls. */
function groupsOf(subjects: ReadonlyMap<Mover, Subject>): Map<Mover, Mover[]> {
  const risen = new Map([...subjects.keys()].filter(runsMoreOften).map((mover) => [mover.name, mover]));
  const parentOf = (mover: Mover): Mover | undefined => {
    // What an operator costs is counted, and what a function costs is only timed, so the two stay apart.
    const isFunction = (one: Mover): boolean => subjects.get(one) === 'function';
    const parents = mover.newCallers.flatMap(({ name, calls }) => {
      const parent = risen.get(name);
      return parent && isFunction(parent) === isFunction(mover) ? { parent, calls } : [];
    });
    const explained = sumOf(parents, ({ calls }) => calls) >= (mover.headCalls - mover.baseCalls) / 2;
    return runsMoreOften(mover) && explained ? parents[0]?.parent : undefined;
  };
  const groups = new Map<Mover, Mover[]>();
  for (const mover of subjects.keys()) {
    const chain = new Set([mover]);
    for (const link of chain) chain.add(parentOf(link) ?? link);
    const leader = [...chain].at(-1) ?? mover;
    groups.set(leader, [...(groups.get(leader) ?? []), mover]);
  }
  return groups;
}

const steadyRise = ({ baseSteadyUs, headSteadyUs }: Mover): number => headSteadyUs - baseSteadyUs;

/** What the added calls cost, and not how the others varied. A single call has no steady time. */
export const addedTime = ({ baseCalls, headCalls, headSteadyUs, headUs }: Mover): number =>
  (headSteadyUs || headUs) * (1 - baseCalls / headCalls);

/** All that runs more often, or is slower beyond the noise, and adds at least `floorUs`. Counts come first. */
export function findingsOf(
  comparison: Comparison,
  profile: Pick<Profile, 'subject' | 'tool'>,
  floorUs: number,
): Finding[] {
  const { movers, host, base, head } = comparison;
  const lists: [Subject, Mover[]][] = [
    ['operator', host.operators],
    ['function', host.functions],
    ['API call', host.api],
  ];
  if (profile.subject !== 'API call') lists.push([profile.subject, movers]);
  const subjects = new Map(
    lists.flatMap(([subject, list]) =>
      list.filter(({ name }) => !isWrapper(name)).map((mover) => [mover, subject] as const),
    ),
  );
  const sampled = profile.subject === 'function';
  const sampleUs = head.totalUs / callsOf(head.entries);
  const ofKind = (subject: Subject): Mover[] => [...subjects.keys()].filter((one) => subjects.get(one) === subject);

  function isSlower(subject: Subject, leader: Mover, group: Mover[]): boolean {
    // A table of operators has totals alone, in which one preempted call cannot be told from a slower operator.
    if (subject !== 'kernel' && profile.tool === 'torch table') return false;
    if (WAITS.test(leader.name) || isCollective(leader.name)) return false;
    const peers = ofKind(subject).filter(({ name }) => !WAITS.test(name) && !isCollective(name));
    const others = peers.filter((one) => !group.includes(one));
    const { drift, margin } = noiseOf(
      subject,
      others.filter((one) => Math.min(one.baseSteadyUs, one.headSteadyUs) > (sampled ? FEW_SAMPLES * sampleUs : 0)),
    );
    const [before, rise] = [leader.baseSteadyUs, sumOf(group, steadyRise)];
    // Of a single call, nothing is known.
    if (rise <= (drift * margin - 1) * before || (!sampled && leader.baseUs > 0 && !before)) return false;
    // Beside a far larger rise that noise could explain, this one would mislead.
    const isInDoubt = ({ baseSteadyUs: from, headSteadyUs: to }: Mover): boolean =>
      to - drift * from > 2 * rise && to <= drift * margin * from;
    if (others.some(isInDoubt)) return false;
    if (sampled) {
      const samples = (side: 'baseSteadyUs' | 'headSteadyUs'): number => sumOf(others, (one) => one[side]) / sampleUs;
      return tookMoreSamples(
        [before / sampleUs, (before + rise) / sampleUs],
        [samples('baseSteadyUs'), samples('headSteadyUs')],
      );
    }
    // Code that only moved, or was renamed, adds nothing.
    return subject !== 'function' || sumOf(peers, steadyRise) > rise / 2;
  }

  const findings = [...groupsOf(subjects)].flatMap(([leader, group]): Finding[] => {
    const subject = subjects.get(leader) ?? profile.subject;
    // Python also runs what timers and other threads ask for, so its calls are no exact count.
    const counted = subject !== 'function' && runsMoreOften(leader);
    if (counted && subject === 'API call' && (isCounted(leader.name) || WAITS.test(leader.name))) return [];
    const syncs = counted && group.some(({ name }) => isSync(name));
    const riseUs = counted ? Math.max(sumOf(group, addedTime), steadyRise(leader)) : sumOf(group, steadyRise);
    const callees = group.filter((one) => one !== leader).sort((a, b) => addedTime(b) - addedTime(a));
    const stands = syncs || (riseUs > floorUs && (counted || isSlower(subject, leader, group)));
    return stands ? [{ subject, leader, callees, counted, syncs, riseUs }] : [];
  });

  // A launch blocks while the GPU's queue is full. Behind a slower GPU, host time counts only if the GPU waited for it.
  const idleRise = (head.timeline?.idleUs ?? 0) - (base.timeline?.idleUs ?? 0);
  const gpuIsSlower = profile.subject === 'kernel' && head.totalUs > base.totalUs * NOISE.kernel.least;
  return findings
    .filter(({ subject, counted, riseUs }) => counted || subject === 'kernel' || !gpuIsSlower || idleRise > riseUs / 2)
    .sort((a, b) => Number(b.syncs) - Number(a.syncs) || Number(b.counted) - Number(a.counted) || b.riseUs - a.riseUs);
}
