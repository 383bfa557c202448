import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeHistory } from '../../src/baseline/format.ts';
import { findingsOf } from '../../src/compare/acceptance.ts';
import { combined, markerChecks, merge, NO_RESULTS, resultsOf } from '../../src/compare/merge.ts';
import { NOTHING_COMPARED } from '../../src/compare/report.ts';
import { failsGate, withVerdict } from '../../src/compare/verdict.ts';
import { MODELS, openWorld } from '../support/github/world.ts';

const GPUS = ['H100', 'A100'];
const SLOWDOWN = 4;
const [gpu, model] = [fc.constantFrom(...GPUS), fc.constantFrom(...MODELS)];
const step = (weight, kind, fields = {}) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...fields }) });
const steps = fc.array(
  fc.oneof(
    // `flips` lands a slowdown of that model, or reverts it. A run that `overlaps` ends at a later step.
    step(6, 'push', { gpu, flips: fc.option(model), only: fc.option(model, { freq: 2 }), overlaps: fc.boolean() }),
    step(3, 'finish', { which: fc.nat(3) }),
    step(1, 'measureOlder', { gpu, back: fc.nat(5) }),
    step(4, 'pull', { gpu, slows: fc.option(model, { freq: 2 }) }),
    step(4, 'rerun', { gpu: fc.constantFrom(...GPUS, 'B200'), deletesResults: fc.boolean() }),
    // Adds the label, or takes it off again.
    step(4, 'label'),
    step(1, 'skew', { days: fc.integer({ min: -400, max: 400 }) }),
    step(1, 'faults', { rate: fc.constantFrom(0, 0, 0.2), status: fc.constantFrom(503, 403, 404) }),
  ),
  { maxLength: 40, size: 'max' },
);

/** The true time of the code that a row's baseline measured. */
function baselineTime(world, report, row) {
  const { commit } = row.measured ?? report.baselines.find(({ hardware }) => hardware === row.hardware);
  return world.commits.find(({ sha }) => sha === commit).times[row.suite];
}

/** A label's run works the verdict out again, and rewrites the marker. */
function replay(pull) {
  pull.report = withVerdict(pull.report, pull.acceptance);
  pull.marker = markerChecks(pull.report, pull.marker);
  return pull.report;
}

async function attempt(world, pull, hardware, seen) {
  const finish = await world.start({ role: 'pr', base: pull.base, times: pull.times, hardware });
  let own: unknown[];
  const report = await finish((rows) => {
    own = rows;
    const stored = pull.report ? resultsOf(pull.report, 'pr') : NO_RESULTS;
    const all = [stored, { ...NO_RESULTS, openChecks: pull.marker }, resultsOf({ ...NOTHING_COMPARED, rows }, 'pr')];
    return { rows: combined(all.reduce(merge)).rows, acceptance: pull.acceptance };
  });
  const green = !failsGate(report);
  for (const row of own.filter(({ baseline }) => baseline !== null)) {
    const ratio = pull.times[row.suite] / baselineTime(world, report, row);
    if (ratio === 1) expect(row.status, 'identical code').not.toBe('regressed');
    if (ratio >= SLOWDOWN) pull.caught = true;
    seen[ratio === 1 ? 'identical' : 'different']++;
  }
  if (pull.caught && !pull.acceptance) expect(green, 'a slowdown that was compared, now or before').toBe(false);
  const [baseline] = report.baselines;
  if (baseline.state !== 'unreadable') {
    const ancestors = world.recorded.filter((run) => run.hardware === hardware && run.commit <= pull.base.sha);
    const commits = ancestors.map(({ commit }) => commit).sort();
    expect(baseline.commit, 'the baseline is the nearest ancestor that was recorded').toBe(commits.at(-1) ?? '');
  }
  if (green && pull.slows) {
    const row = report.rows.find(({ suite }) => suite === pull.slows);
    const stale = row.compared && baselineTime(world, report, row) !== pull.base.times[pull.slows];
    const saidStale = stale && (baseline.unmeasured > 0 || !!row.measured);
    expect(row.accepted || !row.compared || saidStale, 'a green slowdown is accepted or not compared').toBe(true);
  }
  if (report.rows.length > own.length) seen.carried++;
  pull.marker = markerChecks(report, pull.marker);
  pull.report = report;
}

async function play(seed, script, seen) {
  const world = openWorld(seed);
  const running = [];
  const onMain = (base, hardware, models) =>
    world.start({ role: 'baseline', base, times: base.times, hardware, models });
  world.commit({ llama: 40, qwen: 40 });
  let pull = null;
  for (const one of script) {
    const tip = world.commits.at(-1);
    if (one.kind === 'push') {
      const commit = world.commit(one.flips ? { [one.flips]: 100 - tip.times[one.flips] } : {});
      const finish = await onMain(commit, one.gpu, one.only ? [one.only] : MODELS);
      await (one.overlaps ? running.push(finish) : finish());
    } else if (one.kind === 'finish') await running.splice(one.which, 1)[0]?.();
    else if (one.kind === 'measureOlder') await (await onMain(world.commits.at(-1 - one.back) ?? tip, one.gpu))();
    else if (one.kind === 'skew') world.clock = one.days * 86_400_000;
    else if (one.kind === 'faults') world.faults = one;
    else if (one.kind === 'pull') {
      const slower = one.slows && { [one.slows]: SLOWDOWN * tip.times[one.slows] };
      pull = { base: tip, marker: [], slows: one.slows, times: { ...tip.times, ...slower } };
      await attempt(world, pull, one.gpu, seen);
    } else if (one.kind === 'rerun' && pull) {
      if (one.deletesResults) pull.report = undefined;
      // The marker leaves out what is accepted, so such a finding goes with its results.
      if (one.deletesResults && pull.acceptance) pull.caught = false;
      await attempt(world, pull, one.gpu, seen);
    } else if (one.kind === 'label' && pull && !pull.acceptance) {
      pull.acceptance = { by: 'maintainer', event: '1', findings: findingsOf(pull.report.rows) };
      expect(replay(pull).verdict).not.toMatch(/regressed|changed/);
    } else if (one.kind === 'label' && pull) {
      if (pull.report.verdict === 'accepted') seen.withdrawn++;
      pull.acceptance = undefined;
      expect(replay(pull).verdict).not.toBe('accepted');
    }
  }

  for (const finish of running) await finish();
  world.faults = { rate: 0 };
  for (const hardware of GPUS) {
    // A run merges ten overlapping ones at most.
    for (const _ of [1, 2]) await (await onMain(world.commit({}), hardware))();
    const { runs, cases } = decodeHistory(world.artifacts.at(-1).text, 'the last baseline');
    const recorded = world.recorded.filter((run) => run.hardware === hardware);
    expect(runs.map(({ commit }) => commit)).toEqual(recorded.map(({ commit }) => commit).sort());
    for (const { suite, tracks } of cases) {
      const commits = recorded.filter(({ models }) => models.includes(suite)).map(({ commit }) => commit);
      const times = commits.sort().map((sha) => world.commits.find((one) => one.sha === sha).times[suite]);
      expect(tracks.map(({ values }) => values.map((value) => 10 * Math.round(value / 10)))).toEqual([times]);
    }
  }
}

test('in random stories, no slowdown is green, no identical code is red, and no recorded run is lost', async () => {
  const seen = { identical: 0, different: 0, carried: 0, withdrawn: 0 };
  const numRuns = Number(process.env.STORIES ?? 120);
  await fc.assert(
    fc.asyncProperty(fc.nat(), steps, (seed, script) => play(seed, script, seen)),
    { seed: 12, numRuns },
  );
  for (const [what, times] of Object.entries(seen)) expect(times, what).toBeGreaterThan(5);
});
