import type { Command } from 'commander';
import { alignColumns } from '../comment/terminal.ts';
import { count } from '../model/numbers.ts';
import { oneLine } from '../model/text.ts';
import { COUNT_NAMES, COUNTS, countsOf } from '../profiles/counts.ts';
import { differenceOf } from '../profiles/difference.ts';
import { capitalized, describeTimes, explainDifference, figure } from '../profiles/lines.ts';
import { isCollective, type Mover } from '../profiles/movers.ts';
import { shortener } from '../profiles/names.ts';
import { callsOf, type Profile, sumOf, timeOf } from '../profiles/profile.ts';
import { loadProfile } from '../runner/profile-files.ts';
import type { Answer, Console } from './console.ts';
import { flags } from './options.ts';

const MAX_ROWS = 15;

/** To the nanosecond, which is as fine as any profiler measures. */
const rounded = (json: unknown): unknown =>
  JSON.parse(JSON.stringify(json, (_, value) => (typeof value === 'number' ? Math.round(value * 1e3) / 1e3 : value)));

const unitOf = ({ tool }: Profile): string => (tool === 'folded stacks' ? 'samples' : 'us');

function overview(profile: Profile, counts: ReturnType<typeof countsOf>): string[] {
  const { tool, subject, entries, totalUs, timeline, gpus, phases, launchedEarlier: earlier } = profile;
  const time = (us: number): string => describeTimes(tool, us);
  const streams = count(
    sumOf(gpus, (gpu) => gpu.streams),
    'stream',
  );
  const collectives = subject === 'kernel' ? timeOf(entries.filter(({ name }) => isCollective(name))) : 0;
  const calls = subject === 'function' ? '' : `, called ${figure(callsOf(entries))} times`;
  const counted = COUNT_NAMES.flatMap((name) =>
    name in counts ? `${COUNTS[name].label} ${figure(counts[name] ?? 0)}` : [],
  );
  return [
    `${tool}: ${time(totalUs)} in ${count(entries.length, subject)}${calls}.`,
    timeline &&
      `${count(gpus.length, 'GPU')}${gpus[0]?.name ? ` (${gpus[0].name})` : ''}, ${streams}: busy ${time(timeline.busyUs)} of ${time(timeline.busyUs + timeline.idleUs)}, idle ${time(timeline.idleUs)}, longest gap ${time(timeline.longestGapUs)}.`,
    earlier &&
      `Without the ${count(earlier.kernels, 'kernel')} launched before the capture began: busy ${time(earlier.busyUs)} of ${time(earlier.spanUs)}.`,
    collectives > 0 && `Collectives, which include waiting for other ranks: ${time(collectives)}.`,
    ...phases.map(
      ({ name, steps, totalUs: us }) =>
        `${count(steps, `${name} step`.trim())}, with ${time(us / steps)} in ${subject}s each.`,
    ),
    counted.length > 0 && `${capitalized(counted.join('; '))}.`,
  ].filter((line) => typeof line === 'string');
}

function one(profile: Profile): Answer {
  const { tool, subject, entries, totalUs, timeline } = profile;
  const counts = countsOf(profile.api, tool === 'torch table');
  const text = (): string => {
    const short = shortener(
      entries.map(({ name }) => name),
      subject === 'kernel',
    );
    const top = entries.slice(0, MAX_ROWS);
    const table = alignColumns([
      { title: 'Time', kind: 'figure', cells: top.map(({ us }) => describeTimes(tool, us)) },
      { title: 'Share', kind: 'figure', cells: top.map(({ us }) => `${((100 * us) / (totalUs || 1)).toFixed(1)}%`) },
      {
        title: subject === 'function' ? 'Samples' : 'Calls',
        kind: 'figure',
        cells: top.map(({ calls }) => figure(calls)),
      },
      { title: capitalized(subject), kind: 'name', cells: top.map(({ name }) => short(name)) },
    ]);
    return `${[...overview(profile, counts).map(oneLine), '', ...table].join('\n')}\n`;
  };
  const { busyUs = null, idleUs = null, longestGapUs = null } = timeline ?? {};
  const listed = entries.map(({ name, us, calls }) => ({ name, us, calls }));
  return {
    json: rounded({ unit: unitOf(profile), totalUs, busyUs, idleUs, longestGapUs, counts, entries: listed }),
    text,
  };
}

function two(base: Profile, head: Profile): Answer {
  const difference = differenceOf(base, head);
  const { reason, whole } = difference;
  const { lines, causes } = explainDifference(difference);
  const rank = ({ name }: Mover): number => (causes.includes(name) ? causes.indexOf(name) : causes.length);
  const listed = (list: 'movers' | 'collectives'): unknown[] =>
    (reason || !whole ? [] : [...whole[list]])
      .sort((a, b) => rank(a) - rank(b))
      .map(({ name, baseUs, headUs, baseCalls, headCalls, replaces }) => ({
        name,
        baseUs,
        headUs,
        baseCalls,
        headCalls,
        replaces,
      }));
  return {
    json: rounded({
      comparable: !reason,
      reason: reason ? `${capitalized(reason)}.` : null,
      unit: unitOf(base),
      lines,
      causes,
      counts: whole?.counts ?? {},
      movers: listed('movers'),
      collectives: listed('collectives'),
    }),
    text: () => `${lines.join('\n')}\n`,
  };
}

export function addExplain(program: Command, { answer, log }: Console): void {
  const load = async (path: string): Promise<Profile> => {
    const profile = await loadProfile(path);
    for (const warning of profile.warnings) log.warn(warning);
    return profile;
  };
  program
    .command('explain')
    .description('show where the time goes in a profile, or what changed between two')
    .argument('<profile>', 'a file, or a folder that holds one capture; with two, the base')
    .argument('[head]', 'the profile to compare with it')
    .addOption(flags.json())
    .action(async (first: string, second: string | undefined, options: { json?: boolean }) => {
      const profile = await load(first);
      answer(second === undefined ? one(profile) : two(profile, await load(second)), options);
    });
}
