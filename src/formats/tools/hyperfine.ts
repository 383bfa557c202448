import { InputError } from '../../model/errors.ts';
import { excerpt, type Fields, fieldsAt, has, listOf, pick, textOf } from '../fields.ts';
import { type Format, lower, type RawBenchmark, shown } from '../format.ts';

const FIGURES = ['median', 'mean', 'min', 'max', 'stddev', 'user', 'system'];

/** A row of the CSV, as the JSON has it. Release 2 has a group of columns for each quantity. */
function resultOf(row: Fields): Fields {
  const group = (prefix: string): Fields =>
    Object.fromEntries(
      Object.entries(row).flatMap(([name, value]) =>
        name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [],
      ),
    );
  const quantities = Object.keys(row).flatMap((name) => /^(.*)_median$/.exec(name)?.[1] ?? []);
  return {
    ...row,
    parameters: group('parameter_'),
    summary: Object.fromEntries(quantities.map((name) => [name, group(`${name}_`)])),
  };
}

/** A result of release 2, under the names of release 1, so that a history outlives the upgrade. */
function entryOf(result: Fields): RawBenchmark {
  const runs = listOf(result.measurements).map((run) => fieldsAt(run));
  const code = [...listOf(result.exit_codes), ...runs.map((run) => run.exit_code)].find(
    (one) => one !== 0 && one !== undefined,
  );
  if (code !== undefined) {
    const end = code === null ? 'was killed by a signal' : `failed with exit code ${excerpt(code)}`;
    throw new InputError(`\`${excerpt(result.command)}\` ${end}.`);
  }
  const { time_wall_clock: wall, ...others } = fieldsAt(result, 'summary');
  const figures = [
    ...Object.entries(pick(wall ? fieldsAt(wall) : result, ...FIGURES)).map(([name, value]) => ({
      name,
      value,
      of: wall,
    })),
    ...Object.entries(others).map(([name, of]) => ({
      name: name.replace(/^time_(user|system)$/, '$1'),
      value: fieldsAt(of).mean,
      of,
    })),
  ];
  const parameters = Object.entries(fieldsAt(result, 'parameters'));
  return {
    benchmark: textOf(result.name ?? result.command),
    params: Object.fromEntries(parameters.map(([name, value]) => [name, fieldsAt(value).value ?? value])),
    values: Object.fromEntries(figures.map(({ name, value }) => [name, value])),
    units: Object.fromEntries(
      figures.map(({ name, of }) => [
        name,
        textOf(fieldsAt(of).unit)
          .replace(/^second$/, 's')
          .replace(/^byte$/, 'B'),
      ]),
    ),
    samples: { median: result.times ?? runs.map((run) => fieldsAt(run, 'time_wall_clock').value) },
  };
}

export const hyperfine: Format = {
  name: 'hyperfine',
  manual: {
    reads: '`hyperfine --export-json`, or `--export-csv`, which has no exit codes, of release 1 or 2.',
    identity: 'The command, or its `--command-name`, and its parameters.',
    fails: 'An exit code other than 0.',
  },
  command: 'hyperfine --warmup 1 --export-json "$PERF_OUTPUT" COMMAND',
  measures: [
    lower('{median,mean}', 's'),
    shown(lower('{min,max,stddev,user,system,time_cpu}', 's')),
    shown(lower('memory_peak_resident', 'B')),
  ],
  matches(record): boolean {
    const first = fieldsAt(listOf(record.results)[0]);
    const listed = has(first, 'command', 'mean') || has(fieldsAt(first, 'summary'), 'time_wall_clock');
    return listed || has(record, 'command', ...FIGURES) || has(record, 'command', 'time_wall_clock_median');
  },
  entries: (record) => listOf(record.results ?? [resultOf(record)]).map((result) => entryOf(fieldsAt(result))),
};
