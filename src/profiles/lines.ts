import { listSome, quote } from '../model/text.ts';
import { COUNT_NAMES, COUNTS, type CountName } from './counts.ts';
import type { Comparison, Difference } from './difference.ts';
import { addedTime, type Finding, findingsOf } from './findings.ts';
import type { Mover } from './movers.ts';
import { shortener } from './names.ts';
import { type Activity, type PhaseName, type Profile, sumOf } from './profile.ts';

const MAX_LINES = 5;

/** Of a capture's time. What adds less is no cause. */
const LEAST_SHARE = 0.005;

/** Counts within this share of each other are the same, since captures begin and end in the middle of requests. */
const SAME_COUNT = 0.02;

/** One step of a phase, or a whole capture that marks no steps. */
type Shown = Comparison & { name?: PhaseName; steps?: number };

/** What the benchmark measured, which the profiles are asked to explain. */
export interface Slowdown {
  /** 0.12 for 12% more time. */
  fraction: number;
  phase?: PhaseName;
}

/** Three significant digits, or all of those before the point. */
export const figure = (value: number): string =>
  value.toLocaleString('en-US', Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** `3.1 → 3.6 ms`, or one time alone. */
export function describeTimes(tool: Profile['tool'], ...times: number[]): string {
  const most = Math.max(...times);
  const [unit, size] =
    tool === 'folded stacks' ? ['samples', 1] : most >= 1e7 ? ['s', 1e6] : most >= 1e3 ? ['ms', 1e3] : ['µs', 1];
  return `${times.map((us) => figure(us / size)).join(' → ')} ${unit}`;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const elapsed = ({ timeline, totalUs }: Activity): number => (timeline ? timeline.busyUs + timeline.idleUs : totalUs);
const busy = ({ timeline, totalUs }: Activity): number => timeline?.busyUs ?? totalUs;

function countsLine({ counts }: Comparison, per: string): string[] {
  const changed = COUNT_NAMES.flatMap((name) => {
    const { base = 0, head = 0 } = counts[name] ?? {};
    if (Math.abs(head - base) <= SAME_COUNT * Math.max(base, head)) return [];
    return { growth: head / base, text: `${COUNTS[name].label}${per} ${figure(base)} → ${figure(head)}` };
  }).sort((a, b) => b.growth - a.growth);
  const lostGraphs = counts.graphLaunches?.base && !counts.graphLaunches.head ? ' The head launches no graphs.' : '';
  return changed.length > 0 ? [`${capitalized(changed.map(({ text }) => text).join('; '))}.${lostGraphs}`] : [];
}

function timeLine({ base, head }: Comparison, { tool, subject }: Difference, per: string): string {
  const times = (from: number, to: number): string => describeTimes(tool, from, to);
  const [from, to] = [base.timeline, head.timeline];
  if (!from || !to) return `Time in all ${subject}s${per}: ${times(base.totalUs, head.totalUs)}.`;
  const gap = `longest gap ${times(from.longestGapUs, to.longestGapUs)}`;
  return `GPU busy${per}: ${times(from.busyUs, to.busyUs)}; idle: ${times(from.idleUs, to.idleUs)} (${gap}).`;
}

function collectivesLine({ collectives, base }: Comparison, { tool, straggler }: Difference, per: string): string[] {
  const [from, to] = [sumOf(collectives, ({ baseUs }) => baseUs), sumOf(collectives, ({ headUs }) => headUs)];
  if (!straggler && Math.abs(to - from) <= 0.01 * base.totalUs) return [];
  const times = describeTimes(tool, from, to);
  if (straggler) return [`The others wait for ${straggler}. Collectives${per}, which include that wait: ${times}.`];
  return [`Collectives${per}, which include waiting for other ranks: ${times}.`];
}

const calls = (n: number): string => `${figure(n)} ${n === 1 ? 'call' : 'calls'}`;

/** A line for each finding, and one for the largest kernel or operator that went. */
function findingLines(findings: Finding[], shown: Shown, { tool, subject }: Difference, per: string): string[] {
  const { movers, steps = 1 } = shown;
  const kernels = subject === 'kernel' ? movers : [];
  const shortKernel = shortener(
    kernels.flatMap(({ name, replaces }) => (replaces ? [name, replaces] : name)),
    true,
  );
  const named = (name: string): string => quote(shortKernel(name).replaceAll('`', "'"));
  const label = ({ name, operator }: Mover): string => `${named(name)}${operator ? ` in ${quote(operator)}` : ''}`;
  const inAll = (from: number, to: number): string =>
    steps > 1 ? ` (${figure(from * steps)} → ${figure(to * steps)} in ${steps} steps)` : '';
  const describe = ({ subject: kind, leader, callees, counted }: Finding): string => {
    const { baseUs, headUs, baseCalls: from, headCalls: to, replaces, newCallers } = leader;
    // A function with no samples may only have been fast.
    const isNew = !from && subject !== 'function';
    const fate = replaces ? ` replaced ${named(replaces)}` : isNew ? ' is new' : '';
    const listed = callees.length > 0 ? ` It calls ${listSome(callees.map(({ name }) => named(name)))}.` : '';
    const [caller] = newCallers;
    const where =
      caller && to > from && (isNew || caller.calls > (to - from) / 2) ? `, from ${named(caller.name)}` : '';
    const times = describeTimes(tool, ...(isNew ? [headUs] : [baseUs, headUs]));
    if (counted) {
      const added = sumOf([leader, ...callees], addedTime);
      const cost = kind === 'kernel' ? times : `about ${describeTimes(tool, added)} more`;
      return `${label(leader)}${fate}: ${figure(from)} → ${calls(to)}${per}${inAll(from, to)}${where}, ${cost}.${listed}`;
    }
    const own = tool === 'folded stacks' || kind === 'kernel' || kind === 'API call' ? '' : ' of self time';
    const often = figure(from) === figure(to) ? `, with the same ${calls(to)}` : `, in ${figure(from)} → ${calls(to)}`;
    return `${label(leader)}${fate}: ${times}${own}${per}${kind === 'function' ? where : often}.${listed}`;
  };
  const lines = findings.map(describe);
  const least = Math.max(...findings.map(({ riseUs }) => riseUs)) / 20;
  const gone = movers.findLast(({ headCalls, baseSteadyUs }) => !headCalls && baseSteadyUs > least);
  if (!gone || subject === 'function' || lines.length === 0) return lines;
  const went = `${label(gone)} is gone: ${describeTimes(tool, gone.baseUs)}${per}, in ${calls(gone.baseCalls)}.`;
  return [...lines.slice(0, -1), `${lines.at(-1)} ${went}`];
}

/** Beside the largest cause, a far smaller one is a distraction. A count is surer than a time, and so may be smaller. */
function worthNaming(findings: Finding[]): Finding[] {
  const largest = Math.max(...findings.map(({ riseUs }) => riseUs));
  return findings.filter(({ syncs, counted, riseUs }) => syncs || riseUs >= largest / (counted ? 50 : 20));
}

export interface Explanation {
  /** At most five lines of plain text, in which names are `code spans`. */
  lines: string[];
  /** The kernels, operators, calls and functions that they give as causes. */
  causes: string[];
}

export function explainDifference(difference: Difference, slowdown?: Slowdown): Explanation {
  const { reason, whole, phases, straggler } = difference;
  if (reason || !whole) {
    // Counts hold whatever the clock did, but only start-up leaves the rest of the work the same.
    const counts = whole && difference.startUp ? countsLine(whole, '') : [];
    return { lines: [`The profiles are not comparable: ${reason}.`, ...counts], causes: [] };
  }
  const totalOf = ({ base }: Shown): number =>
    base.timeline ? elapsed(base) : sumOf([...base.entries, ...base.functions], ({ us, steadyUs }) => steadyUs ?? us);
  const judge = (shown: Shown): { shown: Shown; all: Finding[]; cost: number } => {
    const all = findingsOf(shown, difference, LEAST_SHARE * totalOf(shown));
    const { base, head, steps = 1 } = shown;
    const growth = busy(head) - busy(base) + elapsed(head) - elapsed(base);
    return { shown, all, cost: steps * (all.length > 0 ? sumOf(all, ({ riseUs }) => riseUs) : growth) };
  };
  const asked = phases.filter(({ name }) => name === slowdown?.phase);
  const { shown, all } =
    (asked.length > 0 ? asked : phases)
      .map(judge)
      .sort((a, b) => Math.sign(b.all.length) - Math.sign(a.all.length) || b.cost - a.cost)[0] ?? judge(whole);
  const per = shown.steps ? ` per ${shown.name} step`.replace('  ', ' ') : '';
  const counts = countsLine(shown, per);
  const rose = (name: CountName, sign = 1): boolean => {
    const { base = 0, head = 0 } = shown.counts[name] ?? {};
    return sign * (head - base) > Math.max(SAME_COUNT * Math.max(base, head), base ? 1.5 / (shown.steps ?? 1) : 0);
  };
  const lostGraphs = rose('graphLaunches', -1) && rose('kernelLaunches');
  const waits = COUNT_NAMES.some((name) => !name.endsWith('Launches') && rose(name));
  // Without its graphs a step runs every operator on the host, and none of them is the cause.
  const findings = worthNaming(all.filter(({ subject }) => !lostGraphs || subject === 'kernel'));
  // A capture holds more than the benchmark times, so it need show only a quarter of the slowdown, as a logarithm.
  const share = sumOf(findings, ({ riseUs }) => riseUs) / Math.min(totalOf(shown), busy(shown.base));
  const enough = findings.some(({ syncs }) => syncs) || Math.log1p(share) >= Math.log1p(slowdown?.fraction ?? 0) / 4;
  const rest = [...collectivesLine(shown, difference, per), timeLine(shown, difference, per)];
  const named = findings
    .filter(({ counted }) => enough || counted)
    .slice(0, Math.min(3, MAX_LINES - counts.length - rest.length));
  const lines = findingLines(named, shown, difference, per);
  const before = named.filter(({ syncs, counted }) => !lostGraphs && (waits ? syncs : counted)).length;
  const countsLead = lostGraphs || waits || rose('kernelLaunches');
  lines.splice(countsLead ? before : lines.length, 0, ...counts);
  if (enough && named.length > 0) return { lines: [...lines, ...rest], causes: named.map(({ leader }) => leader.name) };
  if (lostGraphs || waits || (countsLead && named.length === 0)) return { lines: [...lines, ...rest], causes: [] };
  if (straggler) return { lines: [...rest.slice(0, 1), ...lines, ...rest.slice(1)], causes: [] };
  const why = findings.length > 0 ? 'what rose is too small' : 'no count rose, and no time stands clear of the noise';
  const verdict = `The profiles do not explain ${slowdown ? 'the' : 'a'} slowdown: ${why}.`;
  return { lines: [verdict, ...lines, ...rest].slice(0, MAX_LINES), causes: [] };
}

export const describeDifference = (difference: Difference, slowdown?: Slowdown): string[] =>
  explainDifference(difference, slowdown).lines;
