import { filterFields, has, pick, renamed } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, shown } from '../format.ts';

/** The keys of the JSON lines, and the table's columns for them. */
const COLUMNS = {
  pl: 'b',
  t_pp: 't_pp_s',
  t_tg: 't_tg_s',
  t: 't_s',
  speed_pp: 's_pp_t_per_s',
  speed_tg: 's_tg_t_per_s',
  speed: 's_t_per_s',
};

export const llamaBatchedBench: Format = {
  name: 'llama-batched-bench',
  manual: {
    reads:
      "llama.cpp's `llama-batched-bench`, as a table or with `--output-format jsonl`. Times, which the table rounds, are only shown.",
    identity: '`pp`, `tg` and `b`. Batch sizes are settings.',
  },
  command: 'llama-batched-bench -m MODEL.gguf -npp 512 -ntg 128 -npl 1,8 --output-format jsonl',
  measures: [higher('s_{pp_,tg_,}t_per_s', 'tok/s'), shown(lower('t_{pp_,tg_,}s', 's'))],
  repeats: 'separate',
  matches: (record) => has(record, 'pp', 'tg', 'n_kv') && (has(record, 'pl', 'speed_pp') || has(record, 'b', 't_pp_s')),
  entries(given): RawBenchmark {
    const record = renamed(given, COLUMNS);
    const options = filterFields(record, (key) => /^(n_(?!kv$)|flash_attn|is_)/.test(key));
    // A phase with no token has a speed of 0 or NaN.
    const values = filterFields(
      record,
      (key) => !['pp', 'tg'].some((phase) => record[phase] === 0 && key.includes(`_${phase}_`)),
    );
    return {
      params: pick(record, 'pp', 'tg', 'b'),
      settings: pick(record, 'n_batch', 'n_ubatch'),
      swept: options,
      values,
    };
  },
};
