import { InputError, InvalidResult } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { slug } from '../model/names.ts';
import { type ColumnRole, toSetting } from '../model/roles.ts';
import type { RecordedSeries } from '../model/series.ts';
import { AmbiguousColumns } from './ambiguity.ts';
import { type ParsedBenchmark, toBenchmarks } from './assemble.ts';
import { mergeBenchmarks, requireFigures } from './combine.ts';
import { detect, type Finding, numbersOf } from './detect.ts';
import { has, modelName } from './fields.ts';
import type { Format } from './format.ts';
import { native } from './freeform.ts';
import { conditionsIn, holds, isDirected, isFailedRun } from './nested.ts';
import { readPatterns } from './patterns.ts';
import { printedNames } from './printed.ts';
import { recordedRoles } from './recorded.ts';
import { refuseUndecoded, whyNothing } from './refusals.ts';
import { type Stream, splitStreams, xmlStart } from './stream.ts';
import { FORMAT_NAMES, FORMATS } from './table.ts';

export const MAX_RESULT_BYTES = 400 * 2 ** 20;

export interface ReadOptions {
  /** What messages call the input: a path, or "standard output". */
  source: string;
  /** One of `FORMAT_NAMES`. By default the content decides. */
  format?: string | undefined;
  /** Metric name to regular expression. They replace detection, and add to a `format`. */
  patterns?: Record<string, string> | undefined;
  /** The roles of a free-form result's columns, by name. The others follow from their names. */
  columns?: Record<string, ColumnRole> | undefined;
  /** What the baseline has. A column whose name says nothing keeps the role that it has there. */
  recorded?: readonly RecordedSeries[] | undefined;
  /** It is only a part of the launch's results, so every benchmark in it may have failed. */
  partial?: boolean | undefined;
}

const byFormat = (findings: Finding[]): Finding[][] =>
  groupBy(findings, ({ stream, format }) => `${format.name} ${stream.name}`);

/** JSON with no measurement may say how the run was set up. That holds for each benchmark that does not say so itself. */
function addConditions(benchmarks: ParsedBenchmark[], findings: Finding[]): void {
  const params = new Set(benchmarks.flatMap((one) => Object.keys(one.params)));
  const stated = findings
    .filter(
      ({ format, fields }) =>
        format === native && !has(fields, 'benchmark') && !holds(fields, isDirected) && !isFailedRun(fields),
    )
    .flatMap(({ fields }) => conditionsIn(fields).map(([field, value]) => toSetting(field, modelName(value))))
    .filter(([name, value]) => value && !params.has(name));
  for (const group of groupBy(stated, ([name]) => name)) {
    const value = [...new Set(group.map(([, one]) => one))].sort().join(', ');
    for (const one of benchmarks) one.settings = { [group[0]?.[0] ?? '']: value, ...one.settings };
  }
}

function formatParts(
  streams: Stream[],
  { source, format: name, columns = {}, recorded }: ReadOptions,
  matched: ParsedBenchmark[],
): ParsedBenchmark[][] {
  const formats = FORMATS.filter((format) => name === undefined || format.name === name);
  if (formats.length === 0)
    throw new InputError(`${source}: \`${name}\` is no format. Use one of: ${FORMAT_NAMES.join(', ')}.`);
  const [surest, others] = detect(streams, formats);
  if (surest.length === 0) {
    const other = name && detect(streams, FORMATS)[0][0]?.format.name;
    const why = other
      ? `holds no \`${name}\` results. It reads as \`${other}\`: change or remove \`format\`.`
      : whyNothing(streams);
    throw new InputError(`${source}: ${why}`);
  }
  const stated = new Map(Object.entries(columns).map(([column, role]) => [slug(column), role]));
  const roles = { stated, recorded: recordedRoles(recorded) };
  const read = (group: Finding[]): ParsedBenchmark[] => {
    const { stream, format } = group[0] as Finding;
    return toBenchmarks(format, stream, group, roles);
  };
  const parts = byFormat(surest).map(read);
  const unread = others.filter(({ apart }) => !apart);
  for (const group of byFormat(others.filter(({ apart }) => apart))) {
    try {
      const part = read(group);
      mergeBenchmarks([...parts, part].flat());
      parts.push(part);
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof InvalidResult || error instanceof AmbiguousColumns)
        throw error;
      for (const finding of group) unread.push(finding);
    }
  }
  const benchmarks = parts.flat();
  addConditions(benchmarks, [...surest, ...others]);
  const tools = [...new Set(surest.map(({ format }) => format))].filter(({ find }) => find);
  const names = [
    ...new Set([
      ...unread.flatMap(numbersOf),
      ...printedNames(
        streams.filter((stream) => xmlStart(stream) < 0),
        [...benchmarks, ...matched],
        tools,
      ),
    ]),
  ];
  const [first] = benchmarks;
  if (first && names.length > 0) first.unread = [...(first.unread ?? []), ...names];
  return parts;
}

/**
 * The benchmarks in a result file or in a command's whole output: at least one, and each with a metric. Anything else,
 * and any run that its tool marks as broken, is an InputError that names the source, the place and the cause.
 */
export function readResults(bytes: Uint8Array, options: ReadOptions): ParsedBenchmark[] {
  const { source, format } = options;
  if (bytes.length > MAX_RESULT_BYTES) {
    throw new InputError(
      `${source}: is larger than the limit of ${MAX_RESULT_BYTES / 2 ** 20} MiB. Write the results to a file of their own.`,
    );
  }
  const streams = splitStreams(bytes, source);
  const matched = readPatterns(bytes, streams, source, options.patterns ?? {});
  const detected = matched.length === 0 || format !== undefined ? formatParts(streams, options, matched.flat()) : [];
  const parts = [...detected, ...matched];
  const lone = parts.length === 1 && !parts[0]?.some(({ single }) => single);
  const benchmarks = lone ? (parts[0] ?? []) : mergeBenchmarks(parts.flat());
  refuseUndecoded(streams, benchmarks);
  if (benchmarks.length === 0 || !options.partial) requireFigures(benchmarks, source);
  const ignored = Object.entries(options.columns ?? {}).flatMap(([name, role]) =>
    role === 'ignore' ? slug(name) : [],
  );
  for (const one of benchmarks)
    one.unread &&= one.unread.filter((name) => !ignored.includes(slug(name)) && !has(one.params, name));
  return benchmarks;
}

/** The format of a source; undefined for a mere log. It may throw as `readResults` does. */
export function formatOf(bytes: Uint8Array, source: string): Format | undefined {
  return detect(splitStreams(bytes, source), FORMATS)[0][0]?.format;
}
