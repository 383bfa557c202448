import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { median } from '../model/numbers.ts';
import { benchmarkKey, describeParams, type Params } from '../model/params.ts';
import type { Benchmark, Metric, Work } from '../model/run.ts';
import { conversion, kindOf } from '../model/units.ts';
import { excerpt, filterFields, toParams } from './fields.ts';
import type { Format, RawBenchmark, SourceRecord } from './format.ts';
import { listedMetrics } from './metric.ts';
import { faultAt, locateErrors, type Stream } from './stream.ts';

/** A benchmark with the fields that would join its parameters, should another file of the launch differ in them. */
export interface ParsedBenchmark extends Benchmark {
  swept?: Params;
}

interface Draft extends ParsedBenchmark {
  at: number;
  swept: Params;
}

/** `` `prefill batch=8`: ``, or nothing for a benchmark with neither name nor parameters. */
export function labelOf({ benchmark, params }: { benchmark: string; params: Params }): string {
  const label = `${benchmark} ${describeParams(params)}`.trim();
  return label && `\`${excerpt(label, 200)}\`: `;
}

function draftOf(format: Format, entry: RawBenchmark, at: number): Draft {
  const benchmark = entry.benchmark ?? '';
  const params = toParams(entry.params);
  try {
    const metrics = [...listedMetrics(format.measures, entry), ...(entry.metrics?.() ?? [])];
    if (metrics.length === 0) throw new InputError('the result has no metric.');
    const work = filterFields(entry.work ?? {}, (_, amount) => Number.isFinite(amount)) as Work;
    const draft = {
      benchmark,
      params,
      settings: toParams(entry.settings),
      work,
      metrics,
      at,
      ...(entry.digest && { digest: entry.digest }),
      swept: toParams(entry.swept),
    };
    return entry.unread?.length ? { ...draft, unread: entry.unread } : draft;
  } catch (error) {
    throw error instanceof InputError ? new InputError(labelOf({ benchmark, params }) + error.message) : error;
  }
}

/** As llama-bench writes it, or a script: `git describe` puts a tag before the id, and `-dirty` after it. */
function commitIn({ build_commit, commit, git_commit }: SourceRecord['fields']): { commit: string } | undefined {
  const id = /(?:^|-g)([0-9a-f]{7,64})(?:-dirty)?$/i.exec(String(build_commit ?? commit ?? git_commit))?.[1];
  return id ? { commit: id.toLowerCase() } : undefined;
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
export function tellApart(group: ParsedBenchmark[]): void {
  if (group.length < 2) return;
  const names = new Set(group.flatMap(({ swept = {} }) => Object.keys(swept)));
  for (const name of names) {
    // A field that only some runs have came or went with a version of the tool.
    const holders = group.filter(({ swept = {} }) => Object.hasOwn(swept, name));
    if (new Set(holders.map(({ swept }) => String(swept?.[name]))).size < 2) continue;
    for (const draft of holders) draft.params = { ...draft.params, [name]: draft.swept?.[name] ?? '' };
  }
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
  return {
    ...first,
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
export function toBenchmarks(format: Format, stream: Stream, records: SourceRecord[]): ParsedBenchmark[] {
  let drafts: Draft[] = records.flatMap(({ at, fields }) =>
    locateErrors(stream, at, () =>
      format.entries(fields).map((entry) => ({ ...draftOf(format, entry, at), ...commitIn(fields) })),
    ),
  );
  for (const draft of format.measures.length > 0 ? drafts : []) {
    const problem = zeroProblem(draft);
    if (problem) throw faultAt(stream, draft.at, labelOf(draft) + problem);
  }
  if (format.repeats !== 'conflict') {
    for (const group of groupBy(drafts, benchmarkKey)) tellApart(group);
    const groups = groupBy(drafts, benchmarkKey);
    drafts = groups.flatMap((group) =>
      format.repeats === 'separate' || (format.repeats === 'by work' && differInWork(group))
        ? numbered(group)
        : medianDraft(stream, group),
    );
  }
  return drafts.map(({ at: _, swept, ...benchmark }) =>
    Object.keys(swept).length > 0 ? { ...benchmark, swept } : benchmark,
  );
}
