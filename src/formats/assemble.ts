import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { median } from '../model/numbers.ts';
import { benchmarkKey, describeParams, type Params, paramsKey } from '../model/params.ts';
import type { Roles } from '../model/roles.ts';
import { type Benchmark, describeUnread, type Metric, type Work } from '../model/run.ts';
import { oneLine } from '../model/text.ts';
import { conversion, kindOf } from '../model/units.ts';
import { excerpt, type Fields, filterFields, textOf, toParams } from './fields.ts';
import type { Entry, Format, SourceRecord } from './format.ts';
import { metricsOf } from './metric.ts';
import { faultAt, locateErrors, type Stream } from './stream.ts';

/** A benchmark with the fields that would join its parameters, should another file of the launch differ in them. */
export interface ParsedBenchmark extends Benchmark, Pick<Entry, 'columns' | 'single' | 'stem' | 'test'> {
  swept?: Params | undefined;
  at?: number;
  source?: string;
  /** Its failure, with the place. */
  error?(): InputError;
}

/** What a file gives that only describes a run, such as a copy of its arguments. */
export class NoMetric extends InputError {}

/** `` `prefill batch=8`: ``, or nothing for a benchmark with neither name nor parameters. */
export function labelOf({ benchmark, params }: { benchmark: string; params: Params }): string {
  const label = `${benchmark} ${describeParams(params)}`.trim();
  return label && `\`${excerpt(label, 200)}\`: `;
}

export function withLabel(error: unknown, { benchmark, params }: { benchmark: string; params: Fields }): unknown {
  if (error instanceof InputError) error.message = labelOf({ benchmark, params: toParams(params) }) + error.message;
  return error;
}

function benchmarkOf(format: Format, entry: Entry, stream: Stream): ParsedBenchmark {
  const { benchmark = '', at, columns, single, digest, failure, skipped, stem, test } = entry;
  const params = toParams(entry.params);
  try {
    const [metrics, unread = []] = entry.named ? [entry.named, entry.unread] : metricsOf(format, entry);
    const hint = unread.length > 0 ? ` ${describeUnread(unread)}` : '';
    if (metrics.length === 0 && !failure && !skipped)
      throw entry.fault ?? new NoMetric(`the result has no metric.${hint}`);
    const work = filterFields(entry.work ?? {}, (_, amount) => Number.isFinite(amount)) as Work;
    const [settings, swept] = [toParams(entry.settings), toParams(entry.swept)];
    const one: ParsedBenchmark = {
      benchmark,
      params,
      settings,
      work,
      metrics,
      at,
      source: stream.name,
      swept,
      columns,
      single,
      stem,
      test,
    };
    if (format.measures.length > 0) refuseZeros(metrics);
    if (failure) {
      const Fault = failure.constructor as typeof InputError;
      one.failed = oneLine(failure.message);
      one.error = () => faultAt(stream, at, labelOf(one) + failure.message, Fault);
    } else if (skipped) one.skipped = skipped;
    else if (digest) one.digest = digest;
    if (unread.length > 0) one.unread = unread;
    return one;
  } catch (error) {
    throw withLabel(error, { benchmark, params });
  }
}

/** As llama-bench writes it, or a script: `git describe` puts a tag before the id, and `-dirty` after it. */
function commitIn({ build_commit, commit, git_commit }: SourceRecord['fields']): { commit: string } | undefined {
  const id = /(?:^|-g)([0-9a-f]{7,64})(?:-dirty)?$/i.exec(textOf(build_commit ?? commit ?? git_commit))?.[1];
  return id ? { commit: id.toLowerCase() } : undefined;
}

/** A record that only describes the run gives nothing, so long as another has a figure. */
function withFigures(entries: Entry[]): Entry[] {
  if (entries.every(({ named }) => !named || named.length > 0)) return entries;
  const keyOf = ({ benchmark = '', params, swept }: Entry): string =>
    benchmarkKey({ benchmark, params: toParams(params) }) + (swept?.block ?? '');
  const measured = new Set(entries.filter(({ named }) => named?.length).map(keyOf));
  const filled = entries.filter(
    (one) => one.named?.length || ((one.failure ?? one.skipped) && !(one.blank && measured.has(keyOf(one)))),
  );
  if (!filled[0]) return entries;
  filled[0].unread = [...new Set(entries.flatMap(({ unread = [] }) => unread))];
  // A backend or a count of output tokens may stand in a row of its own.
  for (const group of groupBy(entries, keyOf)) {
    const bare = group.filter(({ named, failure, skipped }) => !named?.length && !failure && !skipped);
    for (const part of ['settings', 'work'] as const) {
      const shared = Object.fromEntries(bare.flatMap((one) => Object.entries(toParams(one[part]))));
      for (const one of group) one[part] = { ...shared, ...toParams(one[part]) };
    }
  }
  return filled;
}

/** A tool that measured nothing often reports zeros, which would be the best times ever seen. */
function refuseZeros(metrics: Metric[]): void {
  for (const [kind, noun] of Object.entries({ time: 'latency', rate: 'throughput' })) {
    const figures = metrics.filter(({ info, better, unit }) => better && !info && kindOf(unit) === kind);
    if (figures[0] && figures.every(({ value }) => value === 0))
      throw new InputError(`every ${noun} is zero (\`${figures[0].metric}\`), so the run measured nothing.`);
  }
}

/** Moves the fields that differ among the readings of one benchmark into their parameters. */
function tellApart(group: ParsedBenchmark[]): void {
  if (group.length < 2) return;
  // Objects that each give other metrics of one benchmark, under the same settings, are its parts.
  const metrics = group.flatMap((part) => part.metrics.map(({ metric }) => metric));
  const alike = new Set(group.map(({ settings }) => paramsKey(settings))).size === 1;
  if (alike && group.every(({ single }) => single) && new Set(metrics).size === metrics.length) return;
  const names = new Set(group.flatMap(({ swept = {} }) => Object.keys(swept)));
  for (const name of names) {
    // A field that only some runs have came or went with a version of the tool.
    const holders = group.filter(({ swept = {} }) => Object.hasOwn(swept, name));
    if (new Set(holders.map(({ swept }) => String(swept?.[name]))).size < 2) continue;
    for (const draft of holders) draft.params = { ...draft.params, [name]: draft.swept?.[name] ?? '' };
  }
}

/** The readings of each benchmark. */
export function groupApart(all: ParsedBenchmark[]): ParsedBenchmark[][] {
  const groups = groupBy(all, benchmarkKey);
  for (const group of groups) tellApart(group);
  // Where the sections of a table repeat any row, each row is named by its section, so that one more renames no other.
  const sectioned = new Set(all.filter(({ params }) => params.block).map(({ columns }) => columns));
  for (const one of sectioned.size > 0 ? all : [])
    if (one.columns && sectioned.has(one.columns) && one.swept?.block)
      one.params = { ...one.params, block: one.swept.block };
  return groups.length === all.length ? groups : groupBy(all, benchmarkKey);
}

function medianMetric(repeats: Metric[]): Metric {
  const first = repeats[0] as Metric;
  const samples = repeats.flatMap(({ value, unit }) => {
    const factor = conversion(unit, first.unit);
    if (factor === undefined)
      throw new InputError(`\`${first.metric}\` is given in both "${first.unit}" and "${unit}".`);
    return value === null ? [] : value * factor;
  });
  return repeats.length === 1 || samples.length === 0 ? first : { ...first, value: median(samples), samples };
}

/** One failed part or repeat fails a benchmark, and it is skipped only if none of them ran. */
export function withOutcome(parts: ParsedBenchmark[], joined: ParsedBenchmark): ParsedBenchmark {
  const { failed, error, metrics } =
    parts.find((one) => one.failed && !one.metrics[0]) ?? parts.find((one) => one.failed) ?? {};
  const { skipped, ...ran } = joined;
  if (failed) return { ...ran, failed, error, metrics: metrics?.[0] ? joined.metrics : [] };
  return joined.metrics.length > 0 ? ran : joined;
}

function medianBenchmark(stream: Stream, repeats: ParsedBenchmark[]): ParsedBenchmark {
  const first = repeats[0] as ParsedBenchmark;
  const amounts = repeats.flatMap(({ work }) => Object.entries(work));
  const work = groupBy(amounts, ([name]) => name).map((all) => [all[0]?.[0], median(all.map(([, amount]) => amount))]);
  const readings = repeats.flatMap(({ metrics }) => metrics);
  const metrics = locateErrors(stream, first.at ?? 0, () =>
    groupBy(readings, ({ metric }) => metric).map(medianMetric),
  );
  const unread = [...new Set(repeats.flatMap((one) => one.unread ?? []))];
  return withOutcome(repeats, {
    ...first,
    ...(unread.length > 0 && { unread }),
    work: Object.fromEntries(work),
    metrics,
  });
}

/** Repeats with other seeds stay well inside this factor, and the lengths of a sweep are mostly further apart. */
const OTHER_WORKLOAD = 1.3;

/** Whether a tool's runs differ in something that it did not write down, such as the length of their prompts. */
function differInWork(runs: ParsedBenchmark[]): boolean {
  return Object.keys(runs[0]?.work ?? {}).some((name) => {
    const amounts = runs.flatMap(({ work }) => work[name] ?? []).sort((a, b) => a - b);
    return (amounts.at(-1) ?? 0) > OTHER_WORKLOAD * (amounts[0] ?? 0);
  });
}

function numbered(runs: ParsedBenchmark[]): ParsedBenchmark[] {
  // Many tools print their summary to the console and to the log.
  const distinct = groupBy(runs, ({ metrics }) => JSON.stringify(metrics)).map(([first]) => first as ParsedBenchmark);
  if (distinct.length === 1) return distinct;
  return distinct.map((draft, index) => ({ ...draft, params: { ...draft.params, block: index + 1 } }));
}

/** The benchmarks in the records that one stream holds of one format. Those that conflict are all returned. */
export function toBenchmarks(
  format: Format,
  stream: Stream,
  records: SourceRecord[],
  roles: Roles = {},
): ParsedBenchmark[] {
  const entries =
    format.read?.(stream, records, roles) ??
    records.flatMap(({ at, fields }) =>
      [locateErrors(stream, at, () => format.entries(fields))].flat().map((entry) => ({ ...entry, at })),
    );
  const commits = new Map(records.map(({ at, fields }) => [at, commitIn(fields)]));
  const readings = withFigures(entries).map((entry) =>
    locateErrors(stream, entry.at, () => Object.assign(benchmarkOf(format, entry, stream), commits.get(entry.at))),
  );
  const groups = groupApart(readings);
  if (groups.length === readings.length) return readings;
  return groups.flatMap((group) => {
    if (group.length === 1 || group.some(({ single }) => single)) return group;
    const separate = format.repeats === 'separate' || (format.repeats === 'by work' && differInWork(group));
    return separate ? numbered(group) : medianBenchmark(stream, group);
  });
}
