import { expect, test } from 'vitest';
import { carryForward, redOf } from '../../src/compare/reruns.ts';
import { emptyRow } from '../../src/compare/rows.ts';

const KINDS = {
  slow: { status: 'regressed', baseline: 40, current: 80, change: 100, limit: 5, compared: true },
  same: { status: 'unchanged', baseline: 40, current: 40, change: 0, limit: 5, compared: true },
  new: { status: 'new', current: 80 },
  overMax: { status: 'regressed', current: 80, compared: true },
  underMax: { status: 'new', current: 80, compared: true },
  incomparable: { status: 'incomparable', baseline: 40, current: 80 },
  missing: { status: 'missing', baseline: 40 },
  skipped: { status: 'skipped', baseline: 40 },
  removed: { status: 'removed', baseline: 40 },
};

/** `llama H100 slow, qwen A100 new` */
const rowsOf = (text) =>
  text.split(', ').map((one) => {
    const [suite, hardware, kind] = one.split(' ');
    return { ...emptyRow({ suite, params: {}, hardware }, 'new', ''), metric: 'ms', better: 'lower', ...KINDS[kind] };
  });
const carried = (rows) => rows.filter(({ reason }) => reason).map((row) => `${row.suite} ${row.hardware}`);
const fails = (rows) => rows.some(({ status }) => status === 'failed');

test.for([
  ['llama H100 slow', 'llama H100 same', []],
  ['llama H100 slow', 'llama H100 slow', []],
  ['llama H100 slow', 'llama A100 same', []],
  ['llama H100 slow', 'llama H100 removed', []],
  ['llama H100 slow', 'llama B200 new', ['llama H100']],
  ['llama H100 slow', 'llama B200 underMax', ['llama H100']],
  ['llama H100 slow', 'llama H100 skipped', ['llama H100']],
  ['llama H100 slow', 'llama H100 new', ['llama H100']],
  ['llama H100 slow, qwen H100 new', 'llama A100 new, qwen A100 same', ['llama H100']],
  ['llama H100 slow, qwen H100 slow', 'llama A100 new, qwen A100 same', ['llama H100']],
  ['llama H100 slow, llama A100 same', 'llama B200 new, llama A100 same', ['llama H100']],
  ['llama H100 slow, llama A100 same', 'llama H100 same, llama B200 new', []],
  ['llama H100 incomparable', 'llama B200 new', ['llama H100']],
  ['llama H100 incomparable', 'llama H100 incomparable', []],
  ['llama H100 missing, qwen H100 same', 'qwen A100 same', ['llama H100']],
  ['llama H100 missing', 'llama H100 same', []],
  ['llama H100 overMax', 'llama B200 underMax', []],
  ['llama H100 overMax', 'llama B200 new', ['llama H100']],
  ['llama H100 same', 'llama B200 new', []],
])('after %s, an attempt with %s leaves open %j', ([before, now, open]) => {
  const [earlier, rows] = [rowsOf(before), rowsOf(now)];
  const red = redOf(earlier, 'pr');
  const next = carryForward({ rows: earlier, red }, rows, 'pr');
  expect([carried(next), fails(next)]).toEqual([open, false]);
  expect(carryForward({ rows: next, red: redOf(next, 'pr') }, rows, 'pr'), 'and so does the next').toEqual(next);
  expect(fails(carryForward({ red }, rows, 'pr')), 'with only the marker left').toBe(open.length > 0);
});

test.for([
  ['llama H100 same, qwen H100 same', false],
  ['llama H100 same', true],
  ['llama A100 new, qwen A100 same, gemma A100 same', true],
])("the first release's `red=2`, and then %s: %s", ([now, open]) => {
  const red = { compared: 2, checks: [], complete: false, coverage: '' };
  expect(fails(carryForward({ red }, rowsOf(now), 'pr'))).toBe(open);
});

test('findings that the marker had no room for are cleared by the same comparisons, new cases apart', () => {
  const red = { ...redOf(rowsOf('llama H100 slow, qwen H100 new'), 'pr'), checks: [], complete: false };
  expect(fails(carryForward({ red }, rowsOf('llama H100 same, qwen H100 new'), 'pr'))).toBe(false);
  expect(fails(carryForward({ red }, rowsOf('llama A100 new, qwen A100 same'), 'pr'))).toBe(true);
});

test('an earlier verdict that is out of reach fails only an attempt that left something uncompared', () => {
  expect(fails(carryForward({ unreadable: 'HTTP 503' }, rowsOf('llama H100 same'), 'pr'))).toBe(false);
  expect(fails(carryForward({ unreadable: 'HTTP 503' }, rowsOf('llama B200 new'), 'pr'))).toBe(true);
});
