import { describe, expect, test } from 'vitest';
import { headline, icon } from '../../src/comment/headline.ts';
import { openComparator } from '../../src/compare/case.ts';
import { toHistoryEntry } from '../../src/compare/history-entry.ts';
import { buildReport } from '../../src/compare/report.ts';
import { parseConfig } from '../../src/config/load.ts';
import { caseKey } from '../../src/model/params.ts';
import { emptyRun } from '../../src/model/run.ts';
import { compareRun } from '../../src/pipeline/compare-run.ts';

const OWNER = { suite: 'decode', params: {}, hardware: 'H100' };
const times = (count, value) => Array(count).fill(value);

/** A number is a time. An object has metrics by name, and may have `settings`, `work` and `unit`. */
function launch(given, seed) {
  const {
    settings = {},
    work = {},
    unit = 'ms',
    exact,
    ...values
  } = typeof given === 'number' ? { time: given } : given;
  const metrics = Object.entries(values).map(([metric, value]) => ({
    metric,
    unit: metric === 'time' ? unit : '',
    better: 'lower',
    exact,
    value,
  }));
  return { seed, benchmarks: [{ benchmark: '', params: {}, settings, work, metrics }] };
}

function historyOf(values, { steps = [], paired = [], machines = [] }) {
  const runs = values.map((_, run) => ({
    id: `${run}`,
    commit: 'a'.repeat(40),
    time: '2026-01-01T00:00:00Z',
    machine: machines[run] ?? machines[0] ?? {},
  }));
  const track = {
    benchmark: '',
    params: {},
    metric: 'time',
    unit: 'ms',
    better: 'lower',
    settings: {},
    work: {},
    launches: [],
    values,
    steps: steps.map(String),
    paired: paired.map(String),
  };
  return {
    hardware: 'H100',
    runs,
    cases: [{ ...OWNER, config: 'usual', runs: runs.map(({ id }) => id), tracks: [track] }],
    absorbed: [],
  };
}

function gate({
  main,
  launches,
  base,
  head,
  role = 'pr',
  maxPairs = 30,
  machine,
  pairingMode = 'auto',
  verified,
  config = 'usual',
  unpaired,
  ...marks
}) {
  const history = main && historyOf(main, marks);
  const [first, ...retries] = (launches ?? head.slice(0, 1)).map(launch);
  const side = (values) => values.map((value, pair) => ({ ...launch(value, 10 + pair), verified }));
  const pairing = base && {
    base: side(base),
    head: side(head),
    commit: 'a'.repeat(40),
    rule: { alpha: 0.01, maxPairs },
  };
  const result = {
    ...OWNER,
    command: 'bench',
    config: { hash: config, settings: {} },
    launches: [first],
    retries,
    pairing,
    unpaired,
    machine: { host: 'box-3', ...machine },
    pairingMode: pairingMode || undefined,
  };
  const baseline = { hardware: 'H100', state: main ? 'found' : 'first-run', history, unmeasured: 0, caveats: [] };
  const comparator = openComparator([baseline], parseConfig(undefined, {}).policy, role);
  const info = { name: '', role, commit: '', branch: 'main', time: new Date(0) };
  const run = { ...emptyRun(), cases: [result], declared: [caseKey(OWNER)] };
  const report = buildReport(info, compareRun(run, comparator, info));
  const comparison = comparator.compareCase(result);
  const entry = toHistoryEntry({ hardware: 'H100', history }, [comparison], {
    run: { id: 'now' },
    declared: new Set(run.declared),
  });
  return {
    ...report,
    ...comparison,
    row: report.rows[0],
    title: `${icon(report)} ${headline(report)}`,
    notes: report.caveats.map(({ text }) => text).join('\n'),
    track: entry?.cases[0]?.tracks[0],
  };
}

const QUIET = times(10, 100);
const SPENT = { reason: 'the budget was spent' };

test.each([
  ['a usual value', { main: QUIET, launches: [100.4] }, undefined],
  ['a slow one', { main: QUIET, launches: [110] }, 'relaunch'],
  ['two slow ones', { main: QUIET, launches: [110, 110] }, 'base'],
  ['an outlier', { main: QUIET, launches: [130, 100, 100] }, undefined],
  ['a gain', { main: QUIET, launches: [70, 70] }, 'base'],
  ['a gain on main', { main: QUIET, launches: [70, 70], role: 'baseline' }, 'base'],
  ['a noisy history', { main: [100, 130, 80, 120, 85, 110], launches: [100] }, 'base'],
  ['no history', { launches: [100] }, 'base'],
  [
    'another driver',
    { main: QUIET, machines: [{ driver: '550' }], machine: { driver: '570' }, launches: [100] },
    'base',
  ],
  [
    'another power limit',
    { main: QUIET, machines: [{ power: '700 W' }], machine: { power: '500 W' }, launches: [100] },
    'base',
  ],
  ['a power limit that main did not record', { main: QUIET, machine: { power: '500 W' }, launches: [100] }, undefined],
  ['always', { main: QUIET, launches: [100], pairingMode: 'always' }, 'base'],
  ['never', { main: QUIET, launches: [150, 150, 150], pairingMode: false }, undefined],
])('what is launched next after %s', (_, given, expected) => {
  expect(gate(given).need).toBe(expected);
});

test.each([
  [
    'less work',
    [{ time: 100, work: { tokens: 1000 } }],
    [{ time: 50, work: { tokens: 250 } }],
    'changed',
    ['incomparable'],
  ],
  [
    'other settings',
    [{ time: 100, settings: { dtype: 'fp8' } }],
    [{ time: 300, settings: { dtype: 'bf16' } }],
    'changed',
    ['incomparable'],
  ],
  ['another unit of time', times(5, { time: 0.1, unit: 's' }), times(5, 130), 'regressed', ['regressed']],
  ['a unit of something else', [{ time: 100, unit: 'B' }], [100], 'changed', ['incomparable']],
  ['a dropped metric', times(2, { time: 100, allocs: 5 }), times(2, 100), 'changed', ['unchanged', 'missing']],
  ['an added metric', times(2, 100), times(2, { time: 100, allocs: 5 }), 'passed', ['unchanged', 'new']],
  ['a rise from zero', times(5, { allocs: 0 }), times(5, { allocs: 50 }), 'regressed', ['regressed']],
  [
    'a count that varies on both sides',
    [{ allocs: 0 }, { allocs: 1 }],
    [{ allocs: 1 }, { allocs: 1 }],
    'passed',
    ['unchanged'],
  ],
  ['a time of zero', [100], [0], 'error', ['failed']],
])('the base is matched as a history is: %s', (_, base, head, verdict, statuses) => {
  const result = gate({ base, head });
  expect([result.verdict, result.rows.map(({ status }) => status)]).toEqual([verdict, statuses]);
});

test.each([
  ['agree with its red', [130, 130], 'regressed', 'history'],
  ['do not', [130, 90], 'unsure', 'paired'],
])('pairs that were cut short, and %s', (_, head, status, method) => {
  expect(gate({ main: QUIET, launches: [130, 130], base: [100, 100], head, unpaired: SPENT }).row).toMatchObject({
    status,
    method,
  });
});

test('pairs that max-pairs ends undecided leave no red of the history standing', () => {
  const given = { main: QUIET, launches: times(3, 130), base: [100, 128, 100], head: [130, 127, 130], maxPairs: 3 };
  expect(gate(given).row).toMatchObject({ status: 'unsure', method: 'paired' });
});

test('one step of the last printed digit is no proof', () => {
  const { row, title } = gate({ base: times(9, 0.02), head: times(9, 0.03) });
  expect([row.status, row.reason]).toEqual(['unsure', expect.stringContaining('print more digits')]);
  expect(title).toMatch(/^⚠️ Inconclusive/);
});

test('a count that is worse in every pair is no gain', () => {
  const counts = (values) => values.map((allocs) => ({ allocs }));
  const { row, title } = gate({ base: counts([0, 3, 4, 3, 5]), head: counts([1, 6, 7, 8, 9]) });
  expect(row).toMatchObject({ status: 'unsure', baseline: 3, current: 7 });
  expect(title).not.toContain('better');
});

test.each([
  ['blames no PR', 100, 'unchanged'],
  ['clears none', 130, 'regressed'],
])('a base that measured nothing %s', (_, ms, status) => {
  const given = { main: QUIET, launches: times(3, ms), base: times(9, 0), head: times(9, ms), pairingMode: 'always' };
  const { row, notes, need } = gate(given);
  expect([row.status, row.method, need]).toEqual([status, 'history', undefined]);
  expect(notes.includes('The base commit gave no value')).toBe(status === 'regressed');
});

test('a size that the recorded commit now has too is not cleared in silence', () => {
  const size = (time) => ({ time, exact: true });
  const sized = (base) => gate({ main: QUIET, base: [size(base)], head: [size(150)] });
  expect(sized(100).row.status).toBe('regressed');
  expect(sized(150).title).toMatch(/^⚠️ Inconclusive/);
  expect(sized(150).notes).toMatch(/both sides measured one file/);
});

describe('a base that is as slow as the head', () => {
  const slow = (ms, more) => gate({ main: QUIET, launches: [ms, ms], base: [ms, ms], head: [ms, ms], ...more });

  test('clears it, and if far too slow names both causes, with no green tick', () => {
    expect(slow(108)).toMatchObject({
      title: '✅ No regressions.',
      row: { status: 'unchanged', baseline: 108, pairs: 2 },
    });
    expect(slow(150).title).toMatch(/^⚠️ Inconclusive: the base is far slower/);
    expect(slow(150).notes).toMatch(/Either the runner `box-3` is slow today, or both sides ran this PR's code/);
  });

  test.each([
    ['its results name its commit', { verified: true }],
    ['the driver changed', { machines: [{ driver: '550' }], machine: { driver: '570' } }],
    ['main has been as slow', { main: [100, 149, ...QUIET] }],
  ])('is explained when %s', (_, more) => {
    expect(slow(150, more).title).toBe('✅ No regressions.');
  });
});

test.each([
  ['a step', { base: times(5, 100), head: times(5, 130) }, ['now'], ['now']],
  ['a new config', { base: [130, 130], head: [130, 130], config: 'edited' }, ['now'], undefined],
  ['a slow host', { base: [130, 130], head: [130, 130] }, [], ['now']],
  [
    'a new driver',
    { base: [130, 130], head: [130, 130], machines: [{ driver: '550' }], machine: { driver: '570' } },
    ['now'],
    undefined,
  ],
])('main records %s', (name, given, steps, paired) => {
  const { track, notes } = gate({ main: QUIET, launches: [130, 130], role: 'baseline', ...given });
  expect(track).toMatchObject({ values: [130], steps, paired });
  expect(notes.includes('confirmed step')).toBe(name === 'a step');
});

test('a red on main that its pairs agree with is a step, though they were cut short', () => {
  const { track, row } = gate({
    main: QUIET,
    launches: [130, 130],
    role: 'baseline',
    base: [100, 100],
    head: [130, 130],
    unpaired: SPENT,
  });
  expect([row.status, track.steps, track.paired]).toEqual(['regressed', ['now'], undefined]);
});

test.each([
  ['one slow host', [100, 130], [1], 100],
  ['three lucky runs', [...QUIET, 70, 70, 70], [10, 11, 12], 100],
  ['a host that stays slow', [...QUIET, 130, 130, 130, 130], [10, 11, 12, 13], 130],
])('the baseline after %s', (_, main, paired, baseline) => {
  expect(gate({ main, paired, launches: [baseline] }).row.baseline).toBe(baseline);
});

describe('with no pairing', () => {
  const alone = (ms, more) => gate({ main: QUIET, launches: times(3, ms), pairingMode: false, ...more });
  const driver = (machines) => ({ machines: machines.map((driver) => ({ driver })), machine: { driver: '570' } });

  test.each([
    ['undoing a gain of one run', 100, { main: [...QUIET, 80], steps: [10] }, 'unsure'],
    ['undoing one that halved the time', 100, { main: [...QUIET, 50], steps: [10] }, 'unsure'],
    ['going beyond that', 120, { main: [...QUIET, 80], steps: [10] }, 'regressed'],
    ['undoing a gain of two runs', 100, { main: [...QUIET, 80, 80], steps: [10] }, 'regressed'],
    ['undoing one that pairs confirmed', 100, { main: [...QUIET, 80], steps: [10], paired: [10] }, 'regressed'],
    ['twice the time under a new driver', 200, driver(['550']), 'unsure'],
    ['more than twice', 201, driver(['550']), 'regressed'],
    ['a driver that a recent run had', 130, driver(['550', '550', '570']), 'regressed'],
    ['a driver that main did not record', 130, driver([]), 'regressed'],
    ['a new toolkit', 130, { machines: [{ toolkit: '12.4' }], machine: { toolkit: '13.0' } }, 'regressed'],
  ])('%s', (_, ms, more, status) => {
    expect(alone(ms, more).row.status).toBe(status);
  });

  test('the headline names both drivers', () => {
    expect(alone(130, driver(['550'])).title).toMatch(/^⚠️ .*the driver changed from `550` to `570`/);
  });

  test('a red says that it is unconfirmed, where it ran, and how to pair', () => {
    expect(alone(130).notes).toMatch(/Unconfirmed.*`box-3`.*set `build`/);
  });
});
