import { expect, test } from 'vitest';
import { openComparator } from '../../src/compare/case.ts';
import { buildRows } from '../../src/compare/rows.ts';
import { parseConfig } from '../../src/config/load.ts';
import { testAnswers } from '../../src/stats/answers.ts';
import { SERVER } from '../support/launches.ts';
import { repository } from '../support/repository.ts';

/** So many prompts were right on both sides, on the base only, on the head only, and on neither. */
function judge(...counts) {
  const side = (pattern) => counts.map((count, kind) => pattern[kind].repeat(count)).join('');
  return testAnswers(side('1100'), side('1010'), () => 1 / 0.95);
}

test.each([
  ['no flip', [162, 0, 0, 38], 'same', false],
  ['one flip in 200', [161, 1, 0, 38], 'same', false],
  ['one flip in 5', [4, 1, 0, 0], 'same', true],
  ['0.81 to 0.61', [122, 40, 0, 38], 'worse', true],
  ['0.81 to 0.61, with as many flips back as can be', [84, 78, 38, 0], 'worse', true],
  ['0.61 to 0.81', [122, 0, 40, 38], 'better', false],
  ['many flips both ways', [140, 22, 18, 20], 'same', false],
  ['seven flips in 20', [13, 7, 0, 0], 'unsure', true],
  ['eight flips in 20', [12, 8, 0, 0], 'worse', true],
  ['a sure fall within the threshold', [870, 30, 0, 100], 'same', true],
  ['every answer lost', [0, 1000, 0, 0], 'worse', true],
  ['no right answer on either side', [0, 0, 0, 10], 'same', false],
])('%s', (_, counts, outcome, fell) => {
  expect(judge(...counts)).toMatchObject({ outcome, fell });
});

/** A case that is twice as fast in every pair, and has lost this many of 1,000 answers. */
function fasterCase(lost) {
  const launches = (ms, wrong) =>
    Array.from({ length: 10 }, (_, seed) => {
      const answers = '0'.repeat(wrong).padEnd(1000, '1');
      const metrics = [
        { metric: 'ttft_ms', unit: 'ms', better: 'lower', value: ms + seed / 100 },
        { metric: 'accuracy', unit: '', better: 'higher', value: 1 - wrong / 1000, exact: true, answers },
      ];
      return { seed, benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
    });
  const pairing = { base: launches(100, 0), head: launches(50, lost), rule: { alpha: 0.01, maxPairs: 30 } };
  const id = { suite: 's', params: {}, hardware: 'H100', command: 'bench', pairingMode: 'always' };
  return { ...id, launches: pairing.head.slice(0, 1), retries: [], pairing };
}

function speedsOf(cases, rules = []) {
  const { policy } = parseConfig({ path: 'c', text: JSON.stringify({ rules }) }, {});
  const { baselines, compareCase } = openComparator([{ hardware: 'H100', state: 'first-run' }], policy, 'pr');
  return buildRows(cases.map(compareCase), baselines, [])
    .filter(({ row }) => row.metric === 'ttft_ms')
    .map(({ row }) => row.reason || row.status);
}

test.each([
  [1, 'fail', 'improved'],
  [20, 'fail', 'no gain, since `accuracy` fell'],
  [200, 'fail', 'no gain, since `accuracy` regressed'],
  [200, 'info', 'no gain, since `accuracy` fell'],
])('a faster side that lost %i answers in 1,000, at the level %s: %s', (lost, level, said) => {
  expect(speedsOf([fasterCase(lost)], [{ metric: 'accuracy', level }])).toEqual([said]);
});

const PROMPTS = Array.from({ length: 40 }, (_, n) => JSON.stringify({ prompt: `Q${n}`, expect: 'right' })).join('\n');
const UNTIMED = [{ level: 'info' }, { metric: 'accuracy', level: 'fail' }];

/** `answer` commits a server that gets these prompts wrong. */
function served(top) {
  const client = { prompts: 'p.jsonl', output: 1, concurrency: 8, requests: 1 };
  const r = repository(top, { run: undefined, server: SERVER, client });
  const answer = (wrong) => {
    r.write({ 'repo/p.jsonl': PROMPTS, 'repo/wrong': wrong, 'repo/.gitignore': 'starts\npids\nrequests\n.perf*' });
    r.commit(0);
  };
  const accuracy = async (...flags) => {
    const result = await r.run(flags);
    return { ...result, ...result.rows.find(({ metric }) => metric === 'accuracy') };
  };
  return { answer, accuracy };
}

test('the history keeps the answers, so one flip passes and eleven fail', async () => {
  const { answer, accuracy } = served({ threshold: '1%', rules: UNTIMED });
  answer('0|1');
  await accuracy('--save');
  answer('0|1|2');
  expect(await accuracy()).toMatchObject({ verdict: 'passed', status: 'unchanged', baseline: 0.95, current: 0.925 });
  answer('0|2\\d|30');
  expect(await accuracy()).toMatchObject({
    ...{ verdict: 'regressed', method: 'history', current: 0.7 },
    reason: '11 of 40 answers turned wrong, and 1 turned right',
  });
});

test('where pairing is on, the base confirms a fall', async () => {
  const { answer, accuracy } = served({ pairing: 'auto', rules: UNTIMED });
  answer('0');
  await accuracy('--save');
  answer('0|2\\d');
  expect(await accuracy()).toMatchObject({ verdict: 'regressed', method: 'paired', baseline: 0.975, current: 0.725 });
  answer('[0-4]');
  const { verdict, status, caveats } = await accuracy();
  expect([verdict, status]).toEqual(['passed', 'unsure']);
  expect(caveats).toContainEqual(expect.objectContaining({ inconclusive: '1 case with fewer right answers' }));
});
