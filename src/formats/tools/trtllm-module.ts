import { type Fields, fieldsAt, has, mapKeys, textOf } from '../fields.ts';
import { type Format, lower, type RawBenchmark, type SourceRecord, shown } from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesFrom, linesWith, type Stream } from '../stream.ts';

const HEADER = /\b([A-Z][A-Z_]{0,60})_PERF: (\S+)$/;

function blockAt(stream: Stream, start: number, label: string, scenario: string): SourceRecord[] {
  const [values, units]: [Fields, Fields] = [{}, {}];
  for (const { at, text } of linesFrom(stream, start)) {
    if (at === start || !text) continue;
    const [, name, figure = '', unit] = /^(calls|mean|median|p[\d.]+|min|max): +(\S+)(?: (\S+))?$/i.exec(text) ?? [];
    if (!name) break;
    values[name.toLowerCase()] = numeral(figure, '.');
    units[name.toLowerCase()] = unit?.replace(/^[µμ?]+/, 'u');
  }
  if (Object.keys(values).length === 0) return [];
  if (!has(values, 'median', 'max')) throw faultAt(stream, start, `the block of \`${scenario}\` is truncated.`);
  // The sampler's label is not the name of its component.
  const component = label.toLowerCase().replace(/_update$/, '');
  return [{ at: start, fields: { s_component: component, s_scenario_name: scenario, values, units } }];
}

function baselineEntries(record: Fields): RawBenchmark[] {
  return Object.entries(record).flatMap(([component, scenarios]) =>
    Object.entries(fieldsAt(scenarios)).map(([scenario, median]) => ({
      benchmark: `${component}/${scenario}`,
      values: { median },
    })),
  );
}

export const trtllmModule: Format = {
  name: 'trtllm-module',
  manual: {
    reads: "What TensorRT-LLM's host module tests print under `pytest -s`, and their baseline and upload JSON.",
    identity: '`component/scenario`.',
    fails: 'A block that is cut short.',
  },
  command: 'pytest -s tests/integration/defs/perf/host_perf',
  measures: [lower('{median,mean}', 'us'), shown(lower('{p<N>,min,max}', 'us'))],
  unused: '*',
  matches: (record) => has(record, '_regression_factor') || has(record, 's_component', 's_scenario_name'),
  find: (stream) =>
    [...linesWith(stream, '_PERF: ')].flatMap(({ at, text }) => {
      const [, label, scenario = ''] = HEADER.exec(text) ?? [];
      return label ? blockAt(stream, at, label, scenario) : [];
    }),
  entries(record): RawBenchmark[] {
    if (has(record, '_regression_factor')) return baselineEntries(record);
    const benchmark = `${textOf(record.s_component)}/${textOf(record.s_scenario_name)}`;
    // The document that the tests upload holds `d_median_us` and its kin.
    const named = (key: string): string => key.replace(/^d_(\w+)_us$/, '$1').replace('p999', 'p99.9');
    return [{ benchmark, values: mapKeys(fieldsAt(record.values ?? record), named), units: fieldsAt(record, 'units') }];
  },
};
