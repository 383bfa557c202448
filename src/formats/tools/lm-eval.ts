import { traitsOf } from '../../model/names.ts';
import { deviceKind } from '../../model/roles.ts';
import { type Fields, fieldsAt, has, textOf } from '../fields.ts';
import type { Format, RawBenchmark, SourceRecord } from '../format.ts';
import { numeral } from '../numerals.ts';
import type { TextTable } from '../rows.ts';

/** The printed table, as the JSON has it. It names a task once, and has an arrow for the direction. */
function tableRecords({ header, rows }: TextTable): SourceRecord[] {
  let task = '';
  return rows.map(({ at, cells }) => {
    const cell = (title: string, offset = 0): string =>
      cells[header.findIndex((one) => one.toLowerCase() === title) + offset] ?? '';
    task = cells[0]?.replace(/^- */, '') || task;
    const [metric, filter] = [cell('metric'), cell('filter')];
    const figures = {
      [`${metric},${filter}`]: numeral(cell('value'), '.'),
      [`${metric}_stderr,${filter}`]: numeral(cell('stderr'), '.'),
    };
    const higher = { '↑': true, '↓': false }[cell('metric', 1)];
    return { at, fields: { results: { [task]: figures }, higher_is_better: { [task]: { [metric]: higher } } } };
  });
}

function entriesOf(record: Fields, task: string): RawBenchmark[] {
  const figures = Object.entries(fieldsAt(record, 'results', task));
  return figures
    .filter(([key, value]) => typeof value === 'number' && !/^samples?(_len|_count)?$/.test(key))
    .map(([key, value]) => {
      const [metric = '', filter] = key.split(',');
      const higher = fieldsAt(record, 'higher_is_better', task)[metric];
      const better = typeof higher === 'boolean' ? (higher ? 'higher' : 'lower') : traitsOf(metric).better;
      return {
        benchmark: task,
        params: { filter: filter === 'none' ? '' : filter },
        settings: {
          shots: fieldsAt(record, 'n-shot')[task],
          device: deviceKind(textOf(fieldsAt(record, 'config').device)),
        },
        work: { samples: fieldsAt(record, 'n-samples', task).effective },
        values: { [metric]: value },
        traits: { unit: '', better, info: metric.endsWith('_stderr') },
      };
    });
}

export const lmEval: Format = {
  name: 'lm-eval',
  manual: {
    reads:
      "lm-evaluation-harness's `results_*.json`, and the table that it prints. Directions are the file's, and standard errors are shown.",
    identity: 'The task, and its `filter`. The number of shots is a setting, and that of samples is work.',
  },
  command: 'lm_eval --model vllm --model_args pretrained=MODEL --tasks gsm8k --output_path "$PERF_OUTPUT_DIR"',
  measures: [],
  matches: (record) =>
    has(record, 'results')
      ? ['higher_is_better', 'n-shot', 'versions'].some((key) => has(record, key)) && !Array.isArray(record.results)
      : record.value === '' && /^(tasks?|groups),version,.*metric,.*stderr$/.test(Object.keys(record).join()),
  rows: tableRecords,
  entries: (record) => Object.keys(fieldsAt(record, 'results')).flatMap((task) => entriesOf(record, task)),
};
