import { quote } from '../model/text.ts';
import { COUNT_NAMES, COUNTS } from './counts.ts';
import type { Comparison, Difference } from './difference.ts';
import { type Mover, riseOf } from './movers.ts';
import { shortener } from './names.ts';
import { type Activity, type PhaseName, type Profile, sumOf } from './profile.ts';

const MAX_LINES = 5;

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
    if (Math.abs(head - base) <= 0.02 * Math.max(base, head)) return [];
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

function collectivesLine({ collectives, base }: Comparison, { tool }: Difference, per: string): string[] {
  const [from, to] = [sumOf(collectives, ({ baseUs }) => baseUs), sumOf(collectives, ({ headUs }) => headUs)];
  if (Math.abs(to - from) <= 0.01 * base.totalUs) return [];
  return [`Collectives${per}, which include waiting for other ranks: ${describeTimes(tool, from, to)}.`];
}

/** Kernels that rose, came or were replaced, a line each, and then the largest that went. */
function moverLines(
  { movers, base, steps = 1 }: Comparison & { steps?: number },
  { tool, subject }: Difference,
  per: string,
  room: number,
  floor: number,
): string[] {
  const names = movers.flatMap(({ name, replaces }) => (replaces ? [name, replaces] : name));
  const short = shortener(names, subject === 'kernel');
  const label = ({ name, operator }: Mover): string =>
    `${quote(short(name))}${operator ? ` in ${quote(operator)}` : ''}`;
  const matters = (mover: Mover): boolean => {
    const { baseUs, baseCalls, headCalls } = mover;
    // A count of samples varies by about its square root.
    const beyondChance =
      subject !== 'function' || Math.abs(headCalls - baseCalls) > 2 * Math.sqrt(headCalls + baseCalls);
    return beyondChance && Math.abs(riseOf(mover)) > Math.max(floor * base.totalUs, 0.02 * baseUs);
  };
  const calls = (n: number): string => `${figure(n)} ${n === 1 ? 'call' : 'calls'}`;
  const withCalls = ({ baseCalls: from, headCalls: to }: Mover): string => {
    if (subject === 'function') return tool === 'V8' ? ' of self time' : '';
    if (!to) return `, in ${calls(from)}`;
    if (!from) return `, in ${calls(to)}${steps > 1 ? ` (${figure(to * steps)} in ${steps} steps)` : ''}`;
    return figure(from) === figure(to) ? `, with the same ${calls(to)}` : `, in ${figure(from)} → ${calls(to)}`;
  };
  const describe = (mover: Mover): string => {
    const { baseUs, headUs, baseCalls, headCalls, replaces } = mover;
    const times = describeTimes(tool, ...(baseCalls && headCalls ? [baseUs, headUs] : [baseUs + headUs]));
    const fate = replaces
      ? ` replaced ${quote(short(replaces))}`
      : !baseCalls
        ? ' is new'
        : headCalls
          ? ''
          : ' is gone';
    return `${label(mover)}${fate}: ${times}${subject === 'function' ? '' : per}${withCalls(mover)}.`;
  };
  const rose = movers.filter((mover) => riseOf(mover) > 0 && matters(mover));
  // Beside a rise that explains the slowdown, one a twentieth its size is a distraction.
  const lines = rose
    .filter((mover) => riseOf(mover) >= riseOf(rose[0] ?? mover) / 20)
    .slice(0, Math.min(room, 3))
    .map(describe);
  const gone = movers.findLast((mover) => !mover.headCalls && matters(mover));
  if (!gone || lines.length === 0) return lines;
  return lines.length < room
    ? [...lines, describe(gone)]
    : [...lines.slice(0, -1), `${lines.at(-1)} ${describe(gone)}`];
}

/** The difference in at most five lines of plain text, in which names are `code spans`. */
export function describeDifference(difference: Difference, slowdown?: Slowdown): string[] {
  const { reason, whole, phases } = difference;
  if (reason || !whole) {
    // Counts hold whatever the clock did, but only start-up leaves the rest of the work the same.
    const counts = whole && reason?.includes('start-up') ? countsLine(whole, '') : [];
    return [`The profiles are not comparable: ${reason}.`, ...counts];
  }
  const cost = ({ base, head, steps }: (typeof phases)[number]): number =>
    (busy(head) - busy(base) + elapsed(head) - elapsed(base)) * steps;
  const phase = phases.find(({ name }) => name === slowdown?.phase) ?? [...phases].sort((a, b) => cost(b) - cost(a))[0];
  const shown = phase ?? whole;
  const per = phase ? ` per ${phase.name} step`.replace('  ', ' ') : '';
  const counts = countsLine(shown, per);
  const time = timeLine(shown, difference, per);
  const growth =
    Math.max(shown.head.totalUs / shown.base.totalUs, ...[elapsed, busy].map((of) => of(shown.head) / of(shown.base))) -
    1;
  // A capture holds more than the benchmark times, so it need show only a quarter of the slowdown, as a logarithm.
  if (slowdown && !(Math.log1p(growth) >= Math.log1p(slowdown.fraction) / 4)) {
    return [`The profiles do not account for the slowdown. ${time}`, ...counts];
  }
  const rest = [...counts, ...collectivesLine(shown, difference, per), time];
  const floor = Math.max(0.002, Math.min(slowdown?.fraction ?? 0, growth) / 10);
  const movers = moverLines(shown, difference, per, MAX_LINES - rest.length, floor);
  return [...(movers.length > 0 ? movers : [`No ${difference.subject} takes notably longer.`]), ...rest];
}
