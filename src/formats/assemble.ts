import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { median } from '../model/numbers.ts';
import { benchmarkKey, describeParams, type Params, paramsKey } from '../model/params.ts';
import type { ColumnRole } from '../model/roles.ts';
import { type Benchmark, describeUnread, type Metric, type Work } from '../model/run.ts';
import { conversion, kindOf } from '../model/units.ts';
import { excerpt, type Fields, filterFields, textOf, toParams } from './fields.ts';
import type { Entry, Format, SourceRecord } from './format.ts';
import { addedTo, listedMetrics, namedMetric } from './metric.ts';
import { isDirected } from './nested.ts';
import { faultAt, locateErrors, type Stream } from './stream.ts';

/** A benchmark with the fields that would join its parameters, should another file of the launch differ in them. */
export interface ParsedBenchmark extends Benchmark {
  swept?: Params;
  at?: number;
  source?: string;
  columns?: Entry['columns'];
  single?: boolean | undefined;
}

interface Draft extends ParsedBenchmark {
  at: number;
}

/** `` `prefill batch=8`: ``, or nothing for a benchmark with neither name nor parameters. */
export function labelOf({ benchmark, params }: { benchmark: string; params: Params }): string {
  const label = `${benchmark} ${describeParams(params)}`.trim();
  return label && `\`${excerpt(label, 200)}\`: `;
}

export function withLabel(error: unknown, { benchmark, params }: { benchmark: string; params: Fields }): unknown {
  if (error instanceof InputError) error.message = labelOf({ benchmark, params: toParams(params) }) + error.message;
  return error;
}

function draftOf(format: Format, entry: Entry): Draft {
  const { benchmark = '', at, columns, single, digest, values = {} } = entry;
  const params = toParams(entry.params);
  try {
    const added = entry.values ? addedTo(format, entry) : [];
    const named = added.filter((name) => isDirected(name) && Number.isFinite(values[name]));
    const others = entry.metrics?.() ?? named.map((name) => namedMetric(name, values[name]));
    const metrics = entry.named ?? [...listedMetrics(format.measures, entry), ...others];
    const hint = entry.unread?.length ? ` ${describeUnread(entry.unread)}` : '';
    if (metrics.length === 0) throw entry.fault ?? new InputError(`the result has no metric.${hint}`);
    const work = filterFields(entry.work ?? {}, (_, amount) => Number.isFinite(amount)) as Work;
    const [settings, swept] = [toParams(entry.settings), toParams(entry.swept)];
    const draft: Draft = { benchmark, params, settings, work, metrics, at, swept, columns, single };
    const unread = entry.unread ?? added.filter((name) => !named.includes(name));
    if (digest) draft.digest = digest;
    if (unread.length > 0) draft.unread = unread;
    return draft;
  } catch (error) {
    throw withLabel(error, { benchmark, params });
  }
}

/** As llama-bench writes it, or a script: `git describe` puts a tag before the id, and `-dirty` after it. */
function commitIn({ build_commit, commit, git_commit }: SourceRecord['fields']): { commit: string } | undefined {
  const id = /(?:^|-g)([0-9a-f]{7,64})(?:-dirty)?$/i.exec(textOf(build_commit ?? commit ?? git_commit))?.[1];
  return id ? { commit: id.toLowerCase() } : undefined;
}

/** A row with no figure gives nothing, so long as another has one: it is `missing` if the baseline has it. */
function draftsOf(format: Format, stream: Stream, entries: Entry[]): Draft[] {
  const filled = format.read ? entries.filter((entry) => entry.named?.length) : entries;
  const kept = filled.length > 0 ? filled : entries;
  if (kept[0] && kept.length < entries.length) {
    kept[0].unread = [...new Set(entries.flatMap(({ unread = [] }) => unread))];
    // A backend or a count of output tokens may stand in a row of its own.
    const keyOf = ({ benchmark = '', params }: Entry): string => benchmarkKey({ benchmark, params: toParams(params) });
    for (const group of groupBy(entries, keyOf)) {
      const [settings, work] = [{}, {}];
      for (const one of group.filter(({ named }) => !named?.length)) {
        Object.assign(settings, toParams(one.settings));
        Object.assign(work, one.work);
      }
      for (const one of group)
        [one.settings, one.work] = [
          { ...settings, ...toParams(one.settings) },
          { ...work, ...one.work },
        ];
    }
  }
  return kept.map((entry) => locateErrors(stream, entry.at, () => draftOf(format, entry)));
}

/** A tool that measured nothing often reports zeros, which would be the best times ever seen. */
function zeroProblem({ metrics }: Draft): string | undefined {
  const gated = metrics.filter(({ info, better }) => better && !info);
  for (const [kind, noun] of [
    ['time', 'latency'],
    ['rate', 'throughput'],
  ]) {
    const figures = gated.filter(({ unit }) => kindOf(unit) === kind);
    if (figures.length > 0 && figures.every(({ value }) => value === 0)) {
      return `every ${noun} is zero (\`${figures[0]?.metric}\`), so the run measured nothing.`;
    }
  }
  return undefined;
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
export function groupApart<T extends ParsedBenchmark>(all: T[]): T[][] {
  const groups = groupBy(all, benchmarkKey);
  for (const group of groups) tellApart(group);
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

function medianDraft(stream: Stream, repeats: Draft[]): Draft {
  const first = repeats[0] as Draft;
  if (repeats.length === 1) return first;
  const amounts = groupBy(
    repeats.flatMap(({ work }) => Object.entries(work)),
    ([name]) => name,
  );
  const metrics = groupBy(
    repeats.flatMap((draft) => draft.metrics),
    ({ metric }) => metric,
  );
  const unread = [...new Set(repeats.flatMap((draft) => draft.unread ?? []))];
  return {
    ...first,
    ...(unread.length > 0 && { unread }),
    work: Object.fromEntries(amounts.map((group) => [group[0]?.[0], median(group.map(([, amount]) => amount))])),
    metrics: locateErrors(stream, first.at, () => metrics.map(medianMetric)),
  };
}

/** Repeats with other seeds stay well inside this factor, and the lengths of a sweep are mostly further apart. */
const OTHER_WORKLOAD = 1.3;

/** Whether a tool's runs differ in something that it did not write down, such as the length of their prompts. */
function differInWork(runs: Draft[]): boolean {
  return Object.keys(runs[0]?.work ?? {}).some((name) => {
    const amounts = runs.flatMap(({ work }) => work[name] ?? []).sort((a, b) => a - b);
    return (amounts.at(-1) ?? 0) > OTHER_WORKLOAD * (amounts[0] ?? 0);
  });
}

function numbered(runs: Draft[]): Draft[] {
  // Many tools print their summary to the console and to the log.
  const distinct = groupBy(runs, ({ metrics }) => JSON.stringify(metrics)).map(([first]) => first as Draft);
  if (distinct.length === 1) return distinct;
  return distinct.map((draft, index) => ({ ...draft, params: { ...draft.params, block: index + 1 } }));
}

/** The benchmarks in the records that one stream holds of one format. Those that conflict are all returned. */
export function toBenchmarks(
  format: Format,
  stream: Stream,
  records: SourceRecord[],
  columns?: Record<string, ColumnRole>,
): ParsedBenchmark[] {
  const entries =
    format.read?.(stream, records, columns) ??
    records.flatMap(({ at, fields }) =>
      locateErrors(stream, at, () => format.entries(fields)).map((entry) => ({ ...entry, at })),
    );
  const commits = new Map(records.map(({ at, fields }) => [at, commitIn(fields)]));
  const drafts = draftsOf(format, stream, entries).map((draft) => Object.assign(draft, commits.get(draft.at)));
  for (const draft of format.measures.length > 0 ? drafts : []) {
    const problem = zeroProblem(draft);
    if (problem) throw faultAt(stream, draft.at, labelOf(draft) + problem);
  }
  return groupApart(drafts).flatMap((group) => {
    if (group.some(({ single }) => single)) return group;
    const separate = format.repeats === 'separate' || (format.repeats === 'by work' && differInWork(group));
    return separate ? numbered(group) : medianDraft(stream, group);
  });
}
