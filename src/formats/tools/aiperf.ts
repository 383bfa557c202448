import { InputError } from '../../model/errors.ts';
import { slug } from '../../model/names.ts';
import { kindOf } from '../../model/units.ts';
import { type Fields, fieldsAt, has, listOf, modelName, numberOf, textOf } from '../fields.ts';
import { type Entry, type Format, type Found, higher, lower, type Measure, shown } from '../format.ts';
import { decimalMarkOf, numeral } from '../numerals.ts';
import { splitRows } from '../rows.ts';
import { faultAt, linesWith, type Stream } from '../stream.ts';
import { checkRequests } from './requests.ts';

const TIMES = '{request_latency,time_to_first_token,time_to_second_token,inter_token_latency}';

const MEASURES: Measure[] = [
  higher('{request_throughput,goodput,request_goodput}', 'req/s'),
  higher('{output_token_throughput,output_token_throughput_per_user,total_token_throughput}', 'tok/s'),
  lower(`{,p50_}${TIMES}`, 'ms'),
  shown(lower(`{p90,p95,p99,max,std}_${TIMES}`, 'ms')),
];

const RENAMED = new Map([
  ['ttft', 'time_to_first_token'],
  ['ttst', 'time_to_second_token'],
  ['itl', 'inter_token_latency'],
  ['num_output_token', 'output_sequence_length'],
  ['num_input_token', 'input_sequence_length'],
]);

/** Metrics are at the top level, or in one release under `records`. */
function tablesOf(record: Fields): Fields {
  const tables = Object.entries(has(record, 'records') ? fieldsAt(record, 'records') : record);
  return Object.fromEntries(tables.map(([tag, table]) => [RENAMED.get(tag) ?? tag, table]));
}

function isExport(record: Fields): boolean {
  const tables = has(record, 'records') ? fieldsAt(record, 'records') : record;
  const measured = ['request_throughput', 'error_request_count'].some((tag) =>
    has(fieldsAt(tables, tag), 'unit', 'avg'),
  );
  return measured || has(record, 'input_config', 'error_summary');
}

function entries(record: Fields): Entry[] {
  const tables = tablesOf(record);
  const average = (tag: string): number => numberOf(fieldsAt(tables, tag).avg);
  if (record.was_cancelled === true) throw new InputError('the run was cancelled before it finished.');
  const errors = listOf(record.error_summary);
  const failed =
    average('error_request_count') ||
    errors.reduce<number>((sum, error) => sum + (numberOf(fieldsAt(error).count) || 1), 0);
  const messages = errors.map((error) => fieldsAt(error, 'error_details').message);
  const requests = average('request_count');
  checkRequests({ completed: failed > 0 ? requests || 0 : requests, failed, errors: messages });
  const figures = Object.entries(tables).flatMap(([tag, table]) =>
    Object.entries(fieldsAt(table)).map(([statistic, value]) => ({
      name: statistic === 'avg' ? tag : `${statistic}_${tag}`,
      value: statistic === 'avg' ? value : (value ?? undefined),
      unit: textOf(fieldsAt(table).unit),
    })),
  );
  const config = fieldsAt(record, 'input_config');
  const load = { ...config, ...fieldsAt(config, 'perf_analyzer', 'stimulus'), ...fieldsAt(config, 'loadgen') };
  const models = fieldsAt(config, 'endpoint').model_names ?? config.model_names ?? config.model;
  return [
    {
      benchmark: [models].flat().map(modelName).join(' '),
      params: { concurrency: load.concurrency, request_rate: load.request_rate },
      // genai-perf runs until its figures settle, so its count of requests is no fixed amount of work.
      work: {
        requests:
          has(config, 'loadgen') && fieldsAt(config, 'loadgen').benchmark_duration == null ? requests : undefined,
        'input tokens per request': average('input_sequence_length'),
        'output tokens per request': average('output_sequence_length'),
      },
      values: Object.fromEntries(figures.map(({ name, value }) => [name, value])),
      units: Object.fromEntries(
        figures.filter(({ unit }) => kindOf(unit) === 'time').map(({ name, unit }) => [name, unit]),
      ),
    },
  ];
}

/** The CSV export: a table of statistics, then one of single values, then perhaps one of GPU readings. */
function csvRecords(stream: Stream): Found[] {
  const start = [...linesWith(stream, 'Metric,avg,', 'Metric;avg;')].find(({ text }) => text.startsWith('Metric'));
  if (!start || !stream.bytes.includes('Request Latency')) return [];
  const rows = splitRows(stream, start.at, start.text.charAt('Metric'.length));
  const mark = decimalMarkOf(rows.flatMap(({ cells }) => cells));
  const tables = new Map<string, Fields>();
  let header: string[] = [];
  for (const { cells } of rows) {
    const [label = '', ...figures] = cells;
    if (label === 'Metric') header = figures.map((name) => (name === 'Value' ? 'avg' : name));
    else {
      const named = header.map((name, index) => [name, figures[index] ? numeral(figures[index], mark) : undefined]);
      tables.set(slug(label.replace(/\(.*/, '')), { ...Object.fromEntries(named), unit: /\((.*)\)/.exec(label)?.[1] });
    }
  }
  if (!tables.has('request_throughput'))
    throw faultAt(stream, start.at, 'the export is truncated: it has no throughput.');
  return [{ at: start.at, fields: Object.fromEntries(tables) }];
}

const IDENTITY = 'The model, `concurrency` and `request_rate`. The CSV export names none.';

export const aiperf: Format = {
  name: 'aiperf',
  manual: {
    reads: '`profile_export_aiperf.json` or `.csv`. A bare name is the average. Times keep the unit of the file.',
    identity: IDENTITY,
    fails: 'Failed requests, or a cancelled run.',
  },
  command:
    'aiperf profile -m MODEL --url localhost:8000 --streaming --artifact-dir artifacts && cp artifacts/profile_export_aiperf.json "$PERF_OUTPUT"',
  measures: MEASURES,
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
