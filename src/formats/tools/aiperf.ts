import { InputError } from '../../model/errors.ts';
import { slug } from '../../model/names.ts';
import { kindOf } from '../../model/units.ts';
import { type Fields, fieldsAt, has, isFields, modelName, numberOf, objectsOf, renamed, textOf } from '../fields.ts';
import {
  type Figure,
  type Format,
  fromFigures,
  higher,
  lower,
  type RawBenchmark,
  type SourceRecord,
  shown,
} from '../format.ts';
import { numeral } from '../numerals.ts';
import { findTables } from '../rows.ts';
import { faultAt, type Stream } from '../stream.ts';
import { checkRequests, coarselyPrinted } from './requests.ts';

const TIMES = '{request_latency,time_to_first_token,time_to_second_token,inter_token_latency}';

const RENAMED = {
  ttft: 'time_to_first_token',
  ttst: 'time_to_second_token',
  itl: 'inter_token_latency',
  num_output_token: 'output_sequence_length',
  num_input_token: 'input_sequence_length',
};

/** Metrics are at the top level, or in one release under `records`. */
function tablesOf(record: Fields): Fields {
  return has(record, 'records') ? fieldsAt(record, 'records') : record;
}

/** The measured phase of newer releases. Phases are a list, or in some an object by name. */
function profilingPhase({ phases }: Fields): Fields {
  const listed = objectsOf(phases);
  const named = listed.find(({ kind, name }) => (kind ?? name) === 'profiling');
  return named ?? listed.at(-1) ?? fieldsAt(phases, 'profiling');
}

function modelsOf(config: Fields): unknown[] {
  const items = objectsOf(fieldsAt(config, 'models').items).map(({ name }) => name);
  return items.length > 0
    ? items
    : [fieldsAt(config, 'endpoint').model_names ?? config.model_names ?? config.model].flat();
}

function isExport(record: Fields): boolean {
  const { request_throughput: rate, error_request_count: errors } = tablesOf(record);
  return (
    [rate, errors].some((table) => isFields(table) && has(table, 'unit', 'avg')) ||
    has(record, 'input_config', 'error_summary')
  );
}

function entries(record: Fields): RawBenchmark {
  const tables = renamed(tablesOf(record), RENAMED);
  const average = (tag: string): number => numberOf(fieldsAt(tables, tag).avg);
  if (record.was_cancelled === true) throw new InputError('the run was cancelled before it finished.');
  const errors = objectsOf(record.error_summary);
  const failed = average('error_request_count') || errors.reduce((sum, { count }) => sum + (numberOf(count) || 1), 0);
  const messages = errors.map((error) => fieldsAt(error, 'error_details').message);
  const requests = average('request_count');
  checkRequests({ completed: failed > 0 ? requests || 0 : requests, failed, errors: messages });
  const figures = Object.keys(tables).flatMap((tag) => {
    const unit = textOf(fieldsAt(tables, tag).unit);
    return Object.entries(fieldsAt(tables, tag)).map(([statistic, value]): Figure => {
      const name = statistic === 'avg' ? tag : `${statistic}_${tag}`;
      return [name, statistic === 'avg' ? value : (value ?? undefined), kindOf(unit) === 'time' ? unit : ''];
    });
  });
  const config = fieldsAt(record, 'input_config');
  const load = {
    ...config,
    ...fieldsAt(config, 'perf_analyzer', 'stimulus'),
    ...fieldsAt(config, 'loadgen'),
    ...profilingPhase(config),
  };
  // genai-perf runs until its figures settle, so its count of requests is no fixed amount of work.
  const counted =
    (has(config, 'loadgen') || has(config, 'phases')) && (load.benchmark_duration ?? load.duration) == null;
  return {
    benchmark: modelsOf(config).map(modelName).join(' '),
    params: { concurrency: load.concurrency, request_rate: load.rate ?? load.request_rate },
    work: {
      requests: counted ? requests : undefined,
      'input tokens per request': average('input_sequence_length'),
      'output tokens per request': average('output_sequence_length'),
    },
    ...fromFigures(figures),
    shown: record.printed ? coarselyPrinted(average('request_throughput')) : [],
  };
}

/** The CSV export: a table of statistics, then one of single values, then perhaps one of GPU readings. */
function csvRecords(stream: Stream): SourceRecord[] {
  const text = stream.bytes.toString('latin1', 0, 256 * 1024);
  // Other tables of statistics have this header too, but not these rows.
  if (!/request latency \(/i.test(text) || !/request throughput|sequence length|num output token/i.test(text))
    return [];
  const tables = findTables(stream).filter(({ header }) => /^metric (avg|value)\b/i.test(header.join(' ')));
  const [first] = tables;
  if (!first || !/avg/i.test(first.header[1] ?? '')) return [];
  const figures = tables.flatMap(({ header, rows, mark, fault }) => {
    if (fault) throw fault;
    const names = header.slice(1).map((name) => slug(name).replace(/^value$/, 'avg'));
    return rows.map(({ cells: [label = '', ...cells] }) => {
      const values = cells.map((cell) => (cell ? numeral(cell, mark ?? first.mark) : undefined));
      const named = names.map((name, index) => [name, values[index]]);
      return [slug(label.replace(/\(.*/, '')), { ...Object.fromEntries(named), unit: /\((.*)\)/.exec(label)?.[1] }];
    });
  });
  const fields = { ...Object.fromEntries(figures), printed: true };
  if (!fields.request_throughput) throw faultAt(stream, first.at, 'the export is truncated: it has no throughput.');
  return [{ at: first.at, fields }];
}

const IDENTITY = 'The model, `concurrency` and `request_rate`. The CSV export names none.';

export const aiperf: Format = {
  name: 'aiperf',
  manual: {
    reads:
      '`profile_export_aiperf.json` or `.csv`. A bare name is the average. Times keep the unit of the file. With the two decimals of the CSV, a `request_throughput` under 0.5 is only shown.',
    identity: IDENTITY,
    fails: 'Failed requests, or a cancelled run.',
  },
  command:
    'aiperf profile -m MODEL --url localhost:8000 --streaming --artifact-dir artifacts && cp artifacts/profile_export_aiperf.json "$PERF_OUTPUT"',
  measures: [
    higher('{request_throughput,goodput,request_goodput}', 'req/s'),
    higher('{output_token_throughput,output_token_throughput_per_user,total_token_throughput}', 'tok/s'),
    lower(`{,p50_}${TIMES}`, 'ms'),
    shown(lower(`{p90,p95,p99,max,std}_${TIMES}`, 'ms')),
  ],
  unused: '*',
  ownsTables: true,
  matches: isExport,
  find: csvRecords,
  entries,
};

export const genaiPerf: Format = {
  ...aiperf,
  name: 'genai-perf',
  manual: {
    reads: '`profile_export_genai_perf.json` or `.csv`, read as its successor `aiperf` is.',
    identity: IDENTITY,
  },
};
