import { mean } from '../../model/numbers.ts';
import { excerpt, type Fields, fieldsAt, filterFields, numberOf, textOf } from '../fields.ts';
import { type Format, higher, lower, type Measure, type RawBenchmark, type SourceRecord, shown } from '../format.ts';
import { isNamed } from '../metric.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesWith, type Stream } from '../stream.ts';

const MEASURES: Measure[] = [
  higher('{measured,stability_mean}_tps', 'tok/s'),
  lower('ttft_ms', 'ms'),
  shown(higher('{warmup_tps,stability_min,stability_max}', 'tok/s')),
  shown({ names: 'stability_stddev', unit: 'tok/s', better: null }),
  shown(lower('stability_cv', '')),
];

const RUNNER_KEYS = /^(class|current|id|numtests|stack|stream|test)$/;

/** A test that measured, and then found its figure beyond its own limit. That figure is sound, and rules judge it. */
const OWN_LIMIT = /AssertionError.*(regression|threshold|exceed|unstable|variance|too (slow|high|low))/i;

const START = 1;
const FAILED = [-1, -2];

function find(stream: Stream): SourceRecord[] {
  const tests: SourceRecord[] = [];
  let block = new Map<string, string>();
  let [values, finished, last]: [Fields, boolean, number] = [{}, true, 0];
  for (const { at, text } of linesWith(stream, 'INSTRUMENTATION_')) {
    const [, kind, rest = ''] = /INSTRUMENTATION_([A-Z_]+): ?(.*)/.exec(text) ?? [];
    if (!kind) continue;
    [finished, last] = [kind === 'CODE', at];
    const [, key = '', value = ''] = /^([^=]*)=(.*)/.exec(rest) ?? [];
    if (kind === 'FAILED' || kind === 'ABORTED' || key === 'shortMsg' || (kind === 'CODE' && rest !== '-1')) {
      throw faultAt(stream, at, `the instrumentation run crashed: ${excerpt(value || rest)}`);
    }
    if (kind === 'STATUS') block.set(key, value);
    if (kind !== 'STATUS_CODE') continue;
    if (Number(rest) === START || tests.length === 0) {
      values = Object.create(null);
      tests.push({ at, fields: { test: block.get('test'), class: block.get('class'), values } });
    }
    for (const [name, figure] of block) {
      const number = numeral(figure, '.');
      if (!RUNNER_KEYS.test(name) && (typeof number === 'number' || MEASURES.some(({ names }) => isNamed(names, name))))
        values[name] = number;
    }
    const stack = block.get('stack') ?? block.get('Error') ?? '';
    if (FAILED.includes(Number(rest)) && !(OWN_LIMIT.test(stack) && Object.keys(values).length > 0)) {
      throw faultAt(stream, at, `the test \`${excerpt(block.get('test'))}\` failed: ${excerpt(stack)}`);
    }
    block = new Map();
  }
  if (!finished && tests.length > 0)
    throw faultAt(stream, last, 'the instrumentation run is truncated: it has no INSTRUMENTATION_CODE.');
  return tests;
}

/** ExecuTorch reports a summary of three runs. It determines them, and their deviation confirms that there were three. */
function stabilityRuns(values: Fields): number[] {
  const [low, centre, high, deviation] = ['min', 'mean_tps', 'max', 'stddev'].map((name) =>
    numberOf(values[`stability_${name}`]),
  ) as [number, number, number, number];
  const runs = [low, 3 * centre - low - high, high];
  const implied = Math.sqrt(mean(runs.map((run) => (run - centre) ** 2)));
  return Math.abs(implied - deviation) <= 0.01 * deviation && runs.every((run) => run >= 0) ? runs : [];
}

export const amInstrument: Format = {
  name: 'am-instrument',
  manual: {
    reads: "`adb shell am instrument -w -r`, as ExecuTorch's `LlmPerformanceTest` uses it.",
    identity: 'The test.',
    fails:
      'A crash, a run with no end, or a failed test. A test that only missed its own speed limit is read, so restate that limit as a rule.',
  },
  command: 'adb shell am instrument -w -r PACKAGE/androidx.test.runner.AndroidJUnitRunner',
  measures: MEASURES,
  userNamed: true,
  find,
  entries(record): RawBenchmark | [] {
    const values = fieldsAt(record, 'values');
    const figures = filterFields(values, (name) => !/threshold$|^measured_tokens$/.test(name));
    if (Object.keys(figures).length === 0) return [];
    return {
      benchmark: textOf(record.test),
      swept: { class: record.class },
      work: { 'output tokens': numberOf(values.measured_tokens) >= 0 ? values.measured_tokens : undefined },
      values: figures,
      samples: { stability_mean_tps: stabilityRuns(values) },
    };
  },
};
