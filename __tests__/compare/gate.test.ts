import { describe, expect, test } from 'vitest';
import { dice } from '../../bench/simulated-branch.ts';
import { renderMarkdown } from '../../src/comment/markdown.ts';
import { findingsOf } from '../../src/compare/acceptance.ts';
import { withVerdict } from '../../src/compare/verdict.ts';
import { reportSchema } from '../../src/model/report.ts';
import { findAddedCreep } from '../../src/stats/creep.ts';
import { branch, prAfter } from '../support/rules.ts';

const steady = (value, runs = 6) => Array(runs).fill(value);

describe('green means compared', () => {
  test.for([
    ['no direction', { score: 1 }, [], 'not-compared'],
    ['all info', { ttft_ms: 1 }, [{ level: 'info' }], 'not-compared'],
    ['only a tail', { p99_ttft_ms: 1 }, [], 'not-compared'],
    ['a threshold that no rate can cross', { tps: 1 }, [{ threshold: '100%' }], 'not-compared'],
    ['that threshold, with a limit', { tps: 1 }, [{ threshold: '100%', min: 0.5 }], 'passed'],
    ['a limit on a metric with no direction', { score: 1 }, [{ max: 5 }], 'passed'],
    ['a row that warns', { ttft_ms: 1 }, [{ level: 'warn' }], 'passed'],
    ['one gated row', { score: 1, ttft_ms: 1 }, [], 'passed'],
  ])('%s', async ([, result, rules, verdict]) => {
    expect(await prAfter([result], result, { rules })).toMatchObject({
      verdict,
      fails: false,
      row: { compared: true },
    });
    const strict = await prAfter([result], result, { rules, 'min-compared': 1 });
    expect(strict).toMatchObject({ verdict, fails: verdict !== 'passed' });
    expect(strict.headline).toBe(verdict === 'passed' ? 'No regressions.' : 'Not compared: nothing is gated.');
  });

  test('a gated row that is new does not count', async () => {
    expect((await prAfter([{ score: 1 }], { score: 1, ttft_ms: 1 })).verdict).toBe('not-compared');
  });

  test.for([
    ['settings', { settings: { dtype: 'bf16' } }, { settings: { dtype: 'fp8' } }],
    ['work', { work: { tokens: 1000 } }, { work: { tokens: 500 } }],
  ])('a PR that goes back to older %s is changed, and main finds its old history again', async ([, old, now]) => {
    const repo = branch();
    await repo.main({ ttft_ms: 200, ...old }, { ttft_ms: 100, ...now });
    expect((await repo.pr({ ttft_ms: 200, ...old })).verdict).toBe('changed');
    expect((await repo.pr({ ttft_ms: 100, ...now })).verdict).toBe('passed');
    expect((await repo.main({ ttft_ms: 200, ...old })).row).toMatchObject({ status: 'unchanged', baseline: 200 });
    expect((await repo.pr({ ttft_ms: 200, ...old })).verdict).toBe('passed');
    expect((await repo.pr({ ttft_ms: 100, ...now })).verdict).toBe('changed');
  });

  const landedTwice = [100, 130, 100, 130, 100];

  test.for([110, 130])('steps that pairing confirmed are no noise: %d fails on the history alone', async (value) => {
    const runs = landedTwice.map((gives, run) => [{ gives, base: landedTwice[run - 1] }]);
    const report = await prAfter(runs, value);
    expect(report).toMatchObject({ verdict: 'regressed', row: { limit: 5, method: 'history' } });
    expect(report.warnings).not.toContain('noisy');
  });

  test.for([
    ['reverted steps', landedTwice, 130, '5%', true],
    ['a limit of 12%', [100, 108, 100, 108, 100, 108], 104, '5%', true],
    ['a limit of 9%', [100, 106, 100, 106, 100, 106], 103, '5%', false],
    ['a threshold that allows for it', [100, 108, 100, 108, 100, 108], 104, '10%', false],
    ['a regression beyond the noise', landedTwice, 300, '5%', false],
  ])('too noisy to gate: %s', async ([, runs, value, threshold, named]) => {
    const { row, warnings } = await prAfter(runs, value, { threshold });
    expect(row.reason.includes('too noisy to gate')).toBe(named);
    expect(/Too noisy to gate.*`ttft_ms` of `decode` \(limit/.test(warnings)).toBe(named);
  });

  test('a noisy row that pairs decided is not named', async () => {
    const { row, warnings } = await prAfter(landedTwice, [{ gives: 100, base: 100 }]);
    expect([row.method, warnings]).toEqual(['paired', '']);
  });

  test.for([
    ['ttft_ms', [100, 100, 100, 100, 100, 80], 100, 'passed'],
    ['ttft_ms', [100, 100, 100, 100, 100, 80, 80], 100, 'regressed'],
    ['ttft_ms', [100, 100, 100, 100, 100, 93, 93], 100, 'regressed'],
    ['ttft_ms', [100, 100, 100, 100, 100, 80, 80, 80], 100, 'regressed'],
    ['ttft_ms', [100, 80, 80], 100, 'regressed'],
    ['ttft_ms', [100, 100, 100, 100, 100, 80, 80], 81, 'passed'],
    ['ttft_ms', [100, 100, 100, 100, 80, 100, 80], 100, 'passed'],
    ['tps', [100, 101, 100, 99, 100, 120, 121], 100, 'regressed'],
  ])('read-only %s of %j, then %d, is %s', async ([metric, runs, value, verdict]) => {
    const read = (one) => [{ gives: { [metric]: one }, command: '' }];
    expect((await prAfter(runs.map(read), read(value))).verdict).toBe(verdict);
  });
});

describe('creep on a PR', () => {
  const ramp = (runs, step) => Array.from({ length: runs }, (_, run) => 100 + run * step);

  test.for([
    ['adds to steady creep', ramp(10, 1), 110.5, true],
    ['adds to a short one', ramp(4, 2), 108, true],
    ['adds to one that had paused', [...ramp(8, 1), ...steady(107, 10)], 110, true],
    ['is no slower than main', ramp(10, 1), 109, false],
    ['follows a steady main', steady(100, 10), 104, false],
    ['follows a step', [...steady(100), ...steady(120)], 123, false],
    ['stays within the threshold with it', ramp(10, 0.2), 103, false],
  ])('a PR that %s', async ([, runs, value, named]) => {
    const { verdict, warnings } = await prAfter(runs, value);
    expect(verdict).toBe('passed');
    expect(/adds to slow creep.*`ttft_ms` of `decode` \(\+\d.*% since `0000/.test(warnings)).toBe(named);
  });

  test('a rate creeps down', async () => {
    const runs = ramp(10, -1).map((tps) => ({ tps }));
    expect((await prAfter(runs, { tps: 89.5 })).warnings).toMatch(/creep.*-9\.6% since `0000002`/);
  });

  test('a slow host that pairs cleared adds nothing', async () => {
    expect((await prAfter(ramp(10, 1), [{ gives: 115, base: 115 }])).warnings).toBe('');
  });

  test('noise alone is named in under 1 of 1,000 series', () => {
    const { factor } = dice(7);
    let named = 0;
    for (let trial = 0; trial < 20_000; trial++) {
      const draw = () => 100 * factor([0.01, 0.02, 0.04][trial % 3]);
      const history = Array.from({ length: 4 + (trial % 47) }, draw);
      if (findAddedCreep({ better: 'lower', threshold: 1.05, history, steps: [] }, draw())) named++;
    }
    expect(named).toBeLessThan(20);
  });
});

describe('what defeats a gate is pointed out', () => {
  const noisy = [100, 103, 98, 102, 99, 101];

  test.for([
    [{ max: 102 }, noisy, 100, true],
    [{ max: '0.102s' }, noisy, 100, true],
    [{ min: 98 }, noisy, 100, true],
    [{ max: 102 }, [], [{ gives: [97, 100, 104] }], true],
    [{ max: 120 }, noisy, 100, false],
    [{ max: 120 }, noisy, 125, false],
    [{ max: 100 }, steady(100), 100, false],
  ])('a limit of %j after %j', async ([rule, runs, given, named]) => {
    const { warnings } = await prAfter(runs, given, { rules: [rule] });
    expect(warnings.includes('A limit lies inside the noise')).toBe(named);
  });

  test('so is one on a metric that is not gated otherwise', async () => {
    const runs = noisy.map((score) => ({ score }));
    expect((await prAfter(runs, { score: 100 }, { rules: [{ max: 102 }] })).warnings).toContain('max 102, usually 101');
  });

  test.for([
    ['ttft_ms', [400, 40, 41], true],
    ['tps', [100, 900], true],
    ['ttft_ms', [150, 100, 100], false],
    ['ttft_ms', [40, 400, 400], false],
    ['memory_mb', [400, 40, 40], false],
  ])('repeats of %s: %j', async ([metric, launches, named]) => {
    const { warnings } = await prAfter([], [{ gives: launches.map((value) => ({ [metric]: value })) }]);
    expect(/many times faster.*prefix cache/.test(warnings)).toBe(named);
  });

  test.for([
    [steady(100), 500, [], true],
    [[100], 300, [], true],
    [steady(100), 200, [], false],
    [[100, 450, 100, 100], 500, [], false],
    [steady(100), 500, [{ 'min-change': '1s' }], false],
    [steady(100), 500, [{ level: 'fail' }], false],
  ])('a tail of %j, then %d, under %j', async ([runs, value, rules, named]) => {
    const result = (p99_itl_ms) => ({ ttft_ms: 1, p99_itl_ms });
    const { warnings } = await prAfter(runs.map(result), result(value), { rules });
    expect(/tail.*`p99_itl_ms` of `decode` \(100 ms to/.test(warnings)).toBe(named);
  });
});

describe('a faster wrong answer', () => {
  test.for([
    ['accuracy', 0.8, 0.5, [], 'info'],
    ['perplexity', 6, 9, [], 'info'],
    ['accuracy', 0.8, 0.5, [{ metric: 'accuracy', level: 'warn' }], 'info'],
    ['accuracy', 0.8, 0.79, [{ metric: 'accuracy', min: 0.795 }], 'info'],
    ['accuracy', 0.8, 0.8, [], 'improved'],
    ['memory_mb', 10, 20, [], 'improved'],
  ])('with %s from %d to %d under %j, the speed-up is %s', async ([metric, was, is, rules, status]) => {
    const cases = (ms, value) => [{ gives: { ttft_ms: ms, [metric]: value } }, { suite: 'other', gives: ms }];
    const { rows } = await prAfter([cases(100, was)], cases(50, is), { rules });
    expect(rows[0]).toMatchObject({
      status,
      change: -50,
      reason: status === 'info' ? `no gain, since \`${metric}\` regressed` : '',
    });
    expect(rows[2].status).toBe('improved');
  });

  test.for([
    [{ ttft_ms: 200, accuracy: 0.8 }, 'accepted'],
    [{ ttft_ms: 100, accuracy: 0.5 }, 'regressed'],
    [{ ttft_ms: 200, accuracy: 0.5 }, 'regressed'],
    [{ ttft_ms: 100 }, 'changed'],
  ])('with the label and `accept: false` on accuracy, %j is %s', async ([given, verdict]) => {
    const rules = [{ metric: 'accuracy', accept: false }];
    const stored = reportSchema.parse(await prAfter([{ ttft_ms: 100, accuracy: 0.8 }], given, { rules }));
    const report = withVerdict(stored, { by: 'reviewer', event: '1', findings: findingsOf(stored.rows) });
    expect(report.verdict).toBe(verdict);
    const markdown = renderMarkdown(report, { acceptLabel: 'perf-accepted' });
    expect(markdown).not.toMatch(/Intended\?|sets nothing/);
    expect(markdown.includes('the label does not waive this')).toBe(verdict !== 'accepted');
  });
});
