import { InputError } from '../../model/errors.ts';
import { excerpt, type Fields, fieldsAt, has, listOf, pick, textOf } from '../fields.ts';
import { type Format, lower, shown } from '../format.ts';

const FIGURES = ['median', 'mean', 'min', 'max', 'stddev', 'user', 'system'];

/** A row of the CSV, as the JSON has it. */
function resultOf(row: Fields): Fields {
  const columns = Object.entries(row).filter(([name]) => name.startsWith('parameter_'));
  return {
    ...row,
    parameters: Object.fromEntries(columns.map(([name, value]) => [name.replace('parameter_', ''), value])),
  };
}

export const hyperfine: Format = {
  name: 'hyperfine',
  manual: {
    reads: '`hyperfine --export-json`, or `--export-csv`, which has no exit codes.',
    identity: 'The command, or its `--command-name`, and its parameters.',
    fails: 'An exit code other than 0.',
  },
  command: 'hyperfine --warmup 1 --export-json "$PERF_OUTPUT" COMMAND',
  measures: [lower('{median,mean}', 's'), shown(lower('{min,max,stddev,user,system}', 's'))],
  matches: (record) =>
    has(fieldsAt(listOf(record.results)[0]), 'command', 'mean') || has(record, 'command', ...FIGURES),
  entries: (record) =>
    listOf(record.results ?? [resultOf(record)]).map((item) => {
      const result = fieldsAt(item);
      const code = listOf(result.exit_codes).find((one) => one !== 0);
      if (code !== undefined) {
        const end = code === null ? 'was killed by a signal' : `failed with exit code ${excerpt(code)}`;
        throw new InputError(`\`${excerpt(result.command)}\` ${end}.`);
      }
      return {
        benchmark: textOf(result.command),
        params: fieldsAt(result, 'parameters'),
        values: pick(result, ...FIGURES),
        samples: { median: result.times },
      };
    }),
};
