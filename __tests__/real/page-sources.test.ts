// One repository's history on two GPU types, on the page that the action uploads and on the one that the CLI draws.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { encodeHistory } from '../../src/baseline/format.ts';
import { launchChromium } from '../support/chromium.ts';
import { CLEAN_ENV, ROOT } from '../support/cli.ts';
import { overwrite, unzip, zip } from '../support/github/artifacts.ts';
import { report } from '../support/github/fleet.ts';
import { startHub } from '../support/github/hub.ts';
import { baselinesOf, contentOf, historyIn } from '../support/github/stored.ts';
import { CONFIG } from '../support/github/story.ts';
import { openPage, tally } from '../support/page.ts';

/** The A100 takes 60% longer. `CRASH` names the models that crash. */
const BENCH = `#!/bin/sh
case " $CRASH " in *" $MATRIX_MODEL "*) echo 'CUDA error: out of memory' >&2; exit 1;; esac
echo "{\\"ttft_ms\\": $MS, \\"e2e_ms\\": 900}"
`;
const MS = { a100: 192, h100: 120 };
const [RUNS, STEP] = [10, 4];
const config = (...model) => ({
  [CONFIG]: { suites: { decode: { matrix: { model, batch: [1, 8] }, run: './bench.sh' } } },
});

let [browser, hub, commits] = [null, null, []];
const path = (name) => join(hub.dir, name);
const cli = (...args) =>
  execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...args], {
    cwd: path('clone'),
    env: CLEAN_ENV,
    stdio: 'pipe',
  });

/** Runs both GPUs, keeps the action's page and the baselines under `name`, and returns the baselines' artifacts. */
async function runOnBoth(name, run, { crash = '', ...inputs } = {}) {
  for (const [hardware, ms] of Object.entries(MS)) {
    const env = { MS: String(ms), CRASH: hardware === 'h100' ? crash : '' };
    await run.job({ mode: 'measure', shard: `${hardware}:1/1`, hardware, ...inputs }, { env });
  }
  const job = await report(run, 'a100:1, h100:1', inputs);
  const page = job.uploaded.find((artifact) => artifact.name.startsWith('perf-history-'));
  expect(page, job.log).toBeDefined();
  writeFileSync(path(`action-${name}.html`), unzip(page)['history.html']);
  mkdirSync(path(name));
  for (const { id, blob } of baselinesOf(job)) writeFileSync(path(`${name}/${id}.zip`), blob.bytes);
  return baselinesOf(job);
}

/** Turns a history of one run into one of ten, in which `ttft_ms` rose by 20% with a package on the H100. */
function lengthen(artifact) {
  const history = historyIn(JSON.stringify(contentOf(artifact)));
  const stepped = history.hardware === 'h100';
  const runs = commits.map((commit, index) => ({
    ...history.runs[0],
    id: index === RUNS - 1 ? history.runs[0].id : `${index}-0`,
    commit,
    time: new Date(Date.parse(history.runs[0].time) - (RUNS - 1 - index) * 86_400_000).toISOString(),
    pairedParent: stepped && index === STEP ? commits[index - 1] : undefined,
    environment: { flashinfer: stepped && index < STEP ? '0.6.8' : '0.6.11' },
  }));
  const trackOf = (track) => {
    const moved = stepped && track.metric === 'ttft_ms';
    const values = runs.map((_, index) => (moved && index < STEP ? 100 : track.values[0]));
    return { ...track, values, steps: moved ? [runs[STEP].id] : [] };
  };
  const cases = history.cases.map((item) => ({
    ...item,
    runs: runs.map(({ id }) => id),
    tracks: item.tracks.map(trackOf),
  }));
  overwrite(artifact, zip({ 'baseline.json': encodeHistory({ ...history, runs, cases }) }));
}

beforeAll(async () => {
  hub = await startHub();
  hub.commit({ 'bench.sh': BENCH, ...config('llama', 'qwen') });
  commits = Array.from({ length: RUNS }, (_, index) => hub.commit({ version: `${index}\n` }));
  for (const artifact of await runOnBoth('first', hub.trigger('push'))) lengthen(artifact);
  await runOnBoth('only', hub.push({ version: 'only\n' }), { only: '{ where: { model: llama } }' });
  // `phi` is new, so it has no past.
  await runOnBoth('crash', hub.push(config('llama', 'qwen', 'phi')), { crash: 'qwen phi' });

  const git = (...args) => execFileSync('git', ['-C', path('clone'), ...args]);
  mkdirSync(path('clone'));
  git('init', '-q');
  git('fetch', '-q', path('origin.git'), commits.at(-1));
  git('checkout', '-q', '--detach', 'FETCH_HEAD');
  git('remote', 'add', 'origin', 'https://me:secret@github.com/org/engine.git');
  for (const name of ['only', 'crash'])
    cli('report', '--store', path(name), '--html', path(`cli-${name}.html`), '--csv', path(`${name}.csv`));
  const entries = [100, 100, 150].map((value, index) => ({
    commit: { id: commits[index] },
    date: 1.7e12 + index * 86_400_000,
    tool: 'customSmallerIsBetter',
    benches: [{ name: 'ttft', value, unit: 'ms' }],
  }));
  writeFileSync(path('data.js'), `window.BENCHMARK_DATA = ${JSON.stringify({ entries: { Benchmark: entries } })}`);
  cli('import', path('data.js'), '--store', path('imported'), '--hardware', 'h100');
  cli('report', '--store', path('imported'), '--html', path('cli-first.html'));
  browser = await launchChromium();
}, 400_000);

afterAll(async () => {
  await browser?.close();
  hub?.close();
});

test('the CSV keeps the past of a case that crashed', () => {
  const lines = parse(readFileSync(path('crash.csv')), { columns: true }).filter(
    (line) => [line.hardware, line['params.model'], line['params.batch'], line.metric].join() === 'h100,qwen,1,ttft_ms',
  );
  expect(lines.map(({ value, status }) => value || status).join(' ')).toBe(
    '100 100 100 100 120 120 120 120 120 120 failed',
  );
});

describe.for([
  ['cli', 1280],
  ['cli', 360],
  ['action', 1280],
  ['action', 360],
])("the %s's page, %i px wide", ([source, width]) => {
  const open = (hash, name = 'crash') =>
    openPage(browser, path(`${source}-${name}.html`), { hash, viewport: { width, height: 800 } });
  const texts = (page, selector) => page.locator(selector).allTextContents();
  const readout = (page) => page.locator('dialog').getByRole('slider').getAttribute('aria-valuetext');
  const QWEN = 'hardware=h100&params.model=qwen&params.batch=1&metric=ttft_ms';

  test('a crash comes first with its output, under any filter, and its case keeps its past', async () => {
    const page = await open('#metric=e2e_ms');
    expect(await page.locator('h1').textContent()).toBe('4 cases failed');
    expect(await page.locator('.failure pre').innerText()).toBe('CUDA error: out of memory');
    expect(await page.locator('.statuses [data-status=failed] .total').textContent()).toBe('4');
    expect(await page.locator('figure').first().locator('[data-status=failed]').count()).toBe(4);
    expect(await page.locator('.stale').count(), 'both GPUs measured this commit').toBe(0);
    expect(await page.locator('.legend').first().textContent()).toContain(`${RUNS} runs`);
    await page.getByRole('button', { name: 'Steps', exact: true }).click();
    await page.evaluate((hash) => location.assign(hash), `#view=steps&${QWEN}`);
    await expect.poll(() => texts(page, '.step .movement')).toEqual(['100 → 120 ms 20.0% slower']);
  });

  test('Compare names its sides, and says which values a crash or `only` left out', async () => {
    const page = await open('#view=compare&metric=ttft_ms');
    expect(await texts(page, '.titles span')).toEqual(['Series', 'A: a100', 'B: h100', 'B ÷ A', 'h100 is']);
    expect(await tally(page)).toBe('2 series on both sides, 4 on one only');
    expect(await texts(page, '.line:first-child .value, .line:first-child .change')).toEqual([
      '192 ms',
      '120 ms',
      '0.625',
      '60.0% faster',
    ]);
    expect(await texts(page, '.line:has-text("qwen") .value:nth-child(3)')).toEqual(['failed', 'failed']);
    const only = await open(`#view=compare&a=h100&b=h100&${QWEN}`, 'only');
    expect(await texts(only, '.line .value')).toEqual(['120 ms', 'not measured', '–']);
  });

  test('a step and a Compare row open a chart of their own change, which Back closes', async () => {
    const page = await open('#view=steps');
    const culprit = page.locator('.step dd', { has: page.locator('q') });
    expect(await culprit.textContent()).toBe(`${commits[STEP].slice(0, 7)} Change main`);
    const site = source === 'cli' ? 'https://github\\.com/org/engine' : '.*';
    expect(await culprit.locator('a').getAttribute('href')).toMatch(new RegExp(`^${site}/commit/${commits[STEP]}$`));
    await page.locator('.step .line').first().click();
    await page.reload();
    expect(await page.locator('dialog .overview').textContent()).toMatch(/^step at .*100 → 120 ms20\.0% slower$/);
    expect(await readout(page)).toMatch(new RegExp(`^120 ms ${commits[STEP].slice(0, 7)}.*20\\.0% slower than before`));
    expect(await page.locator('dialog .marked').textContent()).toBe('step');
    await page.goBack();
    await page.locator('dialog').waitFor({ state: 'detached' });

    await page.getByRole('button', { name: 'Compare' }).click();
    await page.locator('.line').first().click();
    expect(await page.locator('dialog .overview').textContent()).toMatch(
      /^compared a100 → h100.*192 → 120 ms60\.0% faster$/,
    );
    expect(await readout(page)).toContain('60.0% faster than a100');
    await page.getByRole('button', { name: 'Close' }).click();
    await expect.poll(() => page.url()).toMatch(/#view=compare$/);
  });

  test('an unfolded chart comes back unfolded, and a search finds commits and packages', async () => {
    const page = await open('#hardware=a100');
    const last = page.locator('.one').last();
    await last.locator('summary').click();
    await page.reload();
    await last.locator('canvas').waitFor();
    expect(await page.locator('dialog').count()).toBe(0);

    await page.evaluate(() => location.assign('#'));
    await expect.poll(() => tally(page)).toBe('22 series');
    for (const [query, found] of [
      ['FlashInfer', 4],
      [commits[STEP].slice(0, 7), 4],
      [commits[1], 16],
    ]) {
      await page.getByRole('searchbox').fill(query);
      expect(await tally(page), query).toBe(`${found} of 22 series`);
    }
    await page.getByRole('button', { name: 'Steps', exact: true }).click();
    expect(await tally(page)).toBe('0 of 1, newest first');
  });

  test('a history with no steps says why', async () => {
    const page = await open('#view=steps', 'first');
    expect(await page.locator('main').innerText()).toMatch(
      /Imported runs .* have no steps.*No step has been confirmed/s,
    );
  });

  test('no text is under 12 px, and on a phone no control is under 44 px', async () => {
    const page = await open(`#status=failed+unchanged`);
    if (width < 900) await page.locator('aside summary').click();
    for (const view of ['Series', 'Compare', 'Steps']) {
      await page.getByRole('button', { name: view, exact: true }).click();
      const sizes = await page.evaluate(() => {
        const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
        const controls = shown('button, select, summary, input[type=search], .statuses label');
        return {
          text: Math.min(...shown('body *').map((node) => Number.parseFloat(getComputedStyle(node).fontSize))),
          control: Math.min(...controls.map((node) => node.offsetHeight)),
          page: document.documentElement.scrollWidth,
        };
      });
      expect(sizes.text, view).toBeGreaterThanOrEqual(12);
      expect(sizes.page, view).toBeLessThanOrEqual(width);
      if (width < 900) expect(sizes.control, view).toBeGreaterThanOrEqual(44);
    }
  });
});
