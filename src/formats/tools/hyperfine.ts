import { InputError } from '../../model/errors.ts';
import {
  excerpt,
  type Fields,
  fieldsAt,
  filterFields,
  has,
  listOf,
  mapKeys,
  objectsOf,
  pick,
  textOf,
} from '../fields.ts';
import { type Figure, type Format, fromFigures, lower, type RawBenchmark, shown } from '../format.ts';

const FIGURES = ['median', 'mean', 'min', 'max', 'stddev', 'user', 'system'];

/** A row of the CSV, as the JSON has it. Release 2 has a group of columns for each quantity. */
function resultOf(row: Fields): Fields {
  const group = (prefix: string): Fields => {
    const columns = filterFields(row, (name) => name.startsWith(prefix));
    return mapKeys(columns, (name) => name.slice(prefix.length));
  };
  const quantities = Object.keys(row).flatMap((name) => /^(.*)_median$/.exec(name)?.[1] ?? []);
  const summary = Object.fromEntries(quantities.map((name) => [name, group(`${name}_`)]));
  return { ...row, parameters: group('parameter_'), summary };
}

/** A result of release 2, under the names of release 1, so that a history outlives the upgrade. */
function entryOf(result: Fields): RawBenchmark {
  const runs = objectsOf(result.measurements);
  const codes = [...listOf(result.exit_codes), ...runs.map((run) => run.exit_code)];
  const code = codes.find((one) => one !== 0 && one !== undefined);
  if (code !== undefined) {
    const end = code === null ? 'was killed by a signal' : `failed with exit code ${excerpt(code)}`;
    throw new InputError(`\`${excerpt(result.command)}\` ${end}.`);
  }
  const { time_wall_clock: wall = result, ...others } = fieldsAt(result, 'summary');
  const unitOf = (of: unknown): string =>
    textOf(fieldsAt(of).unit)
      .replace(/^second$/, 's')
      .replace(/^byte$/, 'B');
  const figures = Object.entries(pick(fieldsAt(wall), ...FIGURES)).map((figure): Figure => [...figure, unitOf(wall)]);
  for (const [name, of] of Object.entries(others))
    figures.push([name.replace(/^time_(user|system)$/, '$1'), fieldsAt(of).mean, unitOf(of)]);
  const parameters = Object.entries(fieldsAt(result, 'parameters'));
  return {
    benchmark: textOf(result.name ?? result.command),
    params: Object.fromEntries(parameters.map(([name, value]) => [name, fieldsAt(value).value ?? value])),
    ...fromFigures(figures),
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
  entries: (record) => objectsOf(record.results ?? [resultOf(record)]).map(entryOf),
};
