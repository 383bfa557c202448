import { expect, test } from 'vitest';
import { issueTitle, renderAlert } from '../../src/comment/alert.ts';
import { findingsOf } from '../../src/compare/acceptance.ts';
import { buildReport, NOTHING_COMPARED } from '../../src/compare/report.ts';
import { emptyRow } from '../../src/compare/rows.ts';
import {
  isSameSlowdown,
  issueRecordOf,
  recoveredRows,
  stepsByIssue,
  stepsByPull,
  supersedes,
  withAccepted,
} from '../../src/steps/alerts.ts';
import { isWorthBisecting, withBisection, withCulprit } from '../../src/steps/blame.ts';

function row(current, more = {}) {
  const { model = 'llama', baseline = 100, ...rest } = more;
  const status = current > baseline ? 'regressed' : 'improved';
  const values = { baseline, current, change: (100 * (current - baseline)) / baseline, recent: [baseline] };
  const own = { metric: 'ttft_ms', unit: 'ms', better: 'lower', limit: 5, level: 'warn', compared: true, pairs: 5 };
  return {
    ...emptyRow({ suite: 'decode', params: { model }, hardware: 'H100' }, status, ''),
    ...own,
    ...values,
    ...rest,
  };
}
const step = (more = {}) => ({ from: 'a', to: 'b', culprit: null, rows: [row(120)], ...more });
const BY_HISTORY = [row(120, { pairs: undefined })];
const labelFor = (...rows) => ({
  by: '',
  event: '',
  findings: findingsOf(rows.map((one) => ({ ...one, level: 'fail' }))),
});

test.for([
  ['a paired merge', step({ pull: 1 }), 'a', { culprit: 'b', comments: 1, issues: 1, bisect: false }],
  ['a paired range', step(), 'x', { culprit: null, comments: 0, issues: 1, bisect: true }],
  [
    'a merge that only the history shows',
    step({ pull: 1, rows: BY_HISTORY }),
    'a',
    { culprit: null, comments: 0, issues: 1, bisect: true },
  ],
  [
    'a new driver',
    step({ machine: 'driver', rows: BY_HISTORY }),
    'a',
    { culprit: null, comments: 0, issues: 1, bisect: false },
  ],
  ['no new commit', step({ to: 'a', rows: BY_HISTORY }), 'x', { culprit: null, comments: 0, issues: 1, bisect: false }],
  ['a gain', step({ pull: 1, rows: [row(80)] }), 'a', { culprit: 'b', comments: 0, issues: 0, bisect: false }],
  [
    'what the label accepted',
    withAccepted(step({ pull: 1 }), labelFor(row(118))),
    'a',
    { culprit: 'b', comments: 0, issues: 0, bisect: false },
  ],
  [
    'more than it accepted',
    withAccepted(step({ pull: 1 }), labelFor(row(108))),
    'a',
    { culprit: 'b', comments: 1, issues: 1, bisect: false },
  ],
  [
    'another case than it accepted',
    withAccepted(step({ pull: 1 }), labelFor(row(120, { model: 'qwen' }))),
    'a',
    { culprit: 'b', comments: 1, issues: 1, bisect: false },
  ],
])('who is told of %s', ([, given, parent, expected]) => {
  const blamed = withCulprit(given, parent);
  const [comments, issues] = [stepsByPull([blamed]).length, stepsByIssue([blamed]).length];
  expect({ culprit: blamed.culprit, comments, issues, bisect: isWorthBisecting(blamed) }).toEqual(expected);
});

test("a bisect's culprits are steps of their own, and share an issue with what is left", () => {
  const rows = ['llama', 'qwen', 'phi'].map((model) => row(120, { model }));
  const culprits = [0, 1].map((index) => ({ commit: `c${index}`, rows: [rows[index]], causes: [] }));
  const unresolved = [{ from: 'x', to: 'y', reason: 'broken' }];
  const steps = withBisection(step({ rows }), { culprits, unresolved });
  expect(steps).toMatchObject([{ culprit: 'c0' }, { culprit: 'c1' }, { culprit: null, rows: [rows[2]], unresolved }]);
  expect(stepsByIssue(steps)).toHaveLength(1);
});

const record = (more) => issueRecordOf([step(more)], []);

test.for([
  ['a re-run', {}, {}, true, true],
  ['a re-run that knows less', { culprit: 'b' }, {}, true, false],
  ['an overlapping run of a later commit', {}, { to: 'c' }, true, false],
  ['an overlapping run that has the culprit', { to: 'c' }, { culprit: 'b' }, true, true],
  ['the next range', {}, { from: 'b', to: 'c' }, false],
  ['another case', {}, { rows: [row(120, { model: 'qwen' })] }, false],
  ['commits after a step with none', { to: 'a' }, {}, false],
  ['the code, beside the driver', { machine: 'driver' }, {}, false],
])('whether %s has the same issue, and rewrites it', ([, first, second, same, rewrites]) => {
  expect(isSameSlowdown(record(first), record(second))).toBe(same);
  if (same) expect(supersedes(record(second), record(first))).toBe(rewrites);
});

const later = (current, recent, more) => row(current, { baseline: recent.at(-1), recent, ...more });
const qwen = (current, recent, more) => later(current, recent, { model: 'qwen', ...more });

test.for([
  ['a confirmed gain', [later(101, [100, 120]), qwen(99, [100, 120])], true, true],
  ['half the way back', [later(110, [100, 120]), qwen(99, [100, 120])], true, false],
  ['one lucky run', [later(101, [120, 120]), qwen(99, [120, 120])], false, false],
  ['three good runs', [later(101, [120, 103, 99]), qwen(99, [100, 100])], false, true],
  ['a case that was not run', [later(101, [100, 120])], true, false],
  ['a case that left the config', [later(101, [100, 120]), qwen(null, [120], { status: 'removed' })], true, true],
  ['another GPU', [later(50, [120], { hardware: 'B200' }), qwen(50, [120], { hardware: 'B200' })], true, false],
])('recovery after %s', ([, rows, confirmed, recovered]) => {
  const issue = record({ rows: [row(120), row(120, { model: 'qwen' })] });
  expect(recoveredRows(issue, { rows, steps: confirmed ? [step({ rows })] : [] }).length > 0).toBe(recovered);
});

test('a rate recovers upwards', () => {
  const rate = (current, more) => row(current, { better: 'higher', ...more });
  const back = (current) =>
    recoveredRows(record({ rows: [rate(80)] }), { rows: [rate(current, { recent: [99, 98] })] });
  expect([back(97).length, back(90).length]).toEqual([1, 0]);
});

test("users' text mentions nobody, and an alert of any size fits a comment", () => {
  const hostile = '@octocat #7 `x` [a](b) <img>'.repeat(20);
  const rows = Array.from({ length: 100 }, (_, index) => row(120, { model: `${index}${hostile}`, metric: hostile }));
  const unresolved = [{ from: 'a', to: 'b', reason: hostile }];
  const causes = [{ cases: [hostile], hardware: 'H100', lines: [hostile] }];
  const alerts = Array(9).fill({
    step: step({ culprit: 'b', title: hostile, rows, unresolved }),
    causes,
    command: hostile,
  });
  const report = buildReport(
    { name: '@team', role: 'baseline', commit: 'b', branch: '@main', time: new Date() },
    NOTHING_COMPARED,
  );
  for (const text of [renderAlert(alerts, report, 'pull', 'run'), issueTitle(alerts, report)]) {
    expect(text.length).toBeLessThan(60_000);
    expect(text.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/gs, '')).not.toMatch(/@|#7|<img/);
  }
});
