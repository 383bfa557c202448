import { excerpt, type Fields, has, numberOf, pick, textOf } from '../fields.ts';
import { type Format, higher, lower, type SourceRecord, shown } from '../format.ts';
import { numeral } from '../numerals.ts';
import type { TextTable } from '../rows.ts';
import { faultAt, linesWith, type Stream } from '../stream.ts';

/** The build, the machine, the test and its results. Every other field is an option, which may be swept. */
const NO_OPTION =
  /^(build_|avg_|stddev_|samples_|model_(type|size|n_params)$|n_(prompt|gen|depth)$)|_info$|^(test|test_time|params|size)$/;

function testName(record: Fields): string {
  const part = (prefix: string, key: string): string => (numberOf(record[key]) > 0 ? `${prefix}${record[key]}` : '');
  const name = [part('pp', 'n_prompt'), part('tg', 'n_gen')].filter(Boolean).join('+');
  return (name || textOf(record.test).replace(/(pp|tg) /g, '$1')) + part(' @ d', 'n_depth');
}

/** Booleans are `true` in JSON, `1` in CSV, and in some builds `1` in JSON too. */
function optionsOf(record: Fields): Fields {
  const options = Object.entries(record).filter(([key]) => !NO_OPTION.test(key));
  return Object.fromEntries(options.map(([key, value]) => [key, typeof value === 'boolean' ? Number(value) : value]));
}

/** A description is taken without its count of parameters, which changes with the very thing that is measured. */
function modelOf({ model_filename, description }: Fields): string {
  const file = textOf(model_filename).split(/[/\\]/).at(-1);
  return file || textOf(description).replace(/ (\?|\d[\d.x]*)[BM]\S*| \(guessed\)/g, '');
}

function markdownRows({ header, rows }: TextTable): SourceRecord[] {
  return rows.map(({ at, cells }) => {
    const row = Object.fromEntries(header.map((name, index) => [name.toLowerCase(), cells[index]]));
    const { model, 't/s': speed = '', ...rest } = row;
    const [avg_ts, stddev_ts] = speed.split(/±|\+\/-/).map((part) => numeral(part));
    return { at, fields: { ...rest, description: model, avg_ts, stddev_ts } };
  });
}

/** In every format, the rows before an error are printed as if nothing had gone wrong. */
function checkLog(stream: Stream): SourceRecord[] {
  const [error] = linesWith(stream, 'main: error: ', 'llama_bench: error: ');
  if (error && ['stddev_ts', 't/s |'].some((mark) => stream.bytes.includes(mark)))
    throw faultAt(stream, error.at, `llama-bench failed: ${excerpt(error.text)}`);
  return [];
}

export const llamaBench: Format = {
  name: 'llama-bench',
  manual: {
    reads: "llama.cpp's `llama-bench` with `-o json`, `jsonl`, `csv` or `md`.",
    identity:
      "The test (`pp512`, `tg128 @ d4096`) and the model's file name; in Markdown, its architecture and quantization. Swept options join them. The backend, batch sizes and cache types are settings.",
    fails: 'Its own error in the log, or the unclosed array that a crash leaves.',
  },
  command: 'llama-bench -m MODEL.gguf -o json',
  measures: [
    higher('avg_ts', 'tok/s'),
    shown(lower('avg_ns', 'ns')),
    shown({ names: 'stddev_ts', unit: 'tok/s', better: null }),
  ],
  matches: (record) =>
    has(record, 'avg_ts')
      ? has(record, 'build_commit') || has(record, 'n_prompt', 'n_gen')
      : record.t_per_s === '' && /^model,(.*,)?test,t_per_s$/.test(Object.keys(record).join()),
  unused: '*',
  find: checkLog,
  rows: (table) => (table.header.at(-1)?.toLowerCase() === 't/s' ? markdownRows(table) : undefined),
  entries: (record) => ({
    benchmark: testName(record),
    params: { model: modelOf(record) },
    settings: {
      ...pick(record, 'n_batch', 'n_ubatch', 'type_k', 'type_v'),
      backend: record.backends ?? record.backend,
    },
    swept: optionsOf(record),
    values: { avg_ts: record.avg_ts, ...record },
    samples: { avg_ts: record.samples_ts },
  }),
};
