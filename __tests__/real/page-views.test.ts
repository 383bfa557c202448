import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { saveHistory } from '../../src/baseline/folder-store.ts';
import { launchChromium } from '../support/chromium.ts';
import { CLEAN_ENV, ROOT } from '../support/cli.ts';
import { commitOf, entryAt } from '../support/history.ts';
import { menu, openPage, tally } from '../support/page.ts';

const RUNS = 200;
const [OLD_STEP, NEW_STEP, LAST] = [31, 150, RUNS - 1];
const PROMPTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((power) => 16 << power);
const short = (run) => commitOf(run).slice(0, 7);

/**
 * A run a day. At batch 1 the latency doubles with a package, and at batch 16 the throughput halves with a driver. The
 * longest prompt at batch 16 gets slower in the last run. The A100 takes three times as long, and in seconds.
 */
function entry(run, hardware) {
  const base = entryAt(run, { value: 0 });
  const [recorded] = base.runs;
  recorded.machine = { driver: run < NEW_STEP ? '560' : '570' };
  recorded.environment = { torch: '2.9', flashinfer: run < OLD_STEP ? '0.6.8' : '0.6.11' };
  if (run === OLD_STEP) recorded.pairedParent = commitOf(run - 1);
  const slow = hardware === 'A100';
  const cases = [1, 16].flatMap((batch) =>
    PROMPTS.map((prompt) => {
      const track = (fields, step, before, after) => ({
        ...base.cases[0].tracks[0],
        ...fields,
        values: [run < step ? before : after],
        steps: run === step ? [recorded.id] : [],
        paired: run === step && step !== NEW_STEP ? [recorded.id] : undefined,
      });
      const [unit, scale] = slow ? ['s', 0.003] : ['ms', 1];
      const step = batch === 1 ? OLD_STEP : prompt === PROMPTS.at(-1) ? LAST : RUNS;
      const tracks = [
        track({ unit }, step, 50 * scale, 100 * scale),
        track({ metric: 'decode_tps', unit: 'tok/s', better: 'higher' }, batch === 16 ? NEW_STEP : RUNS, 800, 400),
      ];
      return { ...base.cases[0], params: { batch, prompt }, tracks };
    }),
  );
  return { ...base, hardware, cases };
}

let browser = null;
let dir = '';

beforeAll(async () => {
  dir = mkdtempSync(join(tmpdir(), 'perf-page-'));
  const save = (history) => saveHistory(join(dir, 'store'), history, { warn: expect.fail });
  const report = (file, ...args) =>
    execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'report', '--store', 'store', '--html', file, ...args], {
      cwd: dir,
      env: CLEAN_ENV,
      stdio: 'pipe',
    });
  for (let run = 0; run < RUNS; run++) await save(entry(run, 'H100'));
  for (let run = 100; run < 104; run++) await save(entry(run, 'A100'));
  report('page.html');
  report('clean.html', '--hardware', 'A100');
  report('warned.html', '--hardware', 'H100');
  const crashed = entry(104, 'A100');
  const [{ suite, params }] = crashed.cases.splice(0, 1);
  await save({ ...crashed, failures: [{ ...crashed.runs[0], suite, params, reason: 'exit code 1' }] });
  report('crashed.html', '--hardware', 'A100');
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(dir, { recursive: true, force: true });
});

describe.for([
  ['a desktop', 1280],
  ['a phone', 360],
])('on %s', ([, width]) => {
  const open = (hash = '', file = 'page.html') =>
    openPage(browser, join(dir, file), { hash, viewport: { width, height: 800 } });
  const tab = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
  const texts = (page, selector) => page.locator(selector).allTextContents();
  const cells = (page, row) => page.locator('.line').nth(row).locator('> span').allTextContents();
  const unfoldFilters = (page) => width > 900 || page.locator('aside summary').click();

  async function expectInSight(page, selector) {
    const boxes = await page.locator(selector).evaluateAll((nodes) =>
      nodes.map((node) => {
        const { left, right, width: own } = node.getBoundingClientRect();
        return left >= 0 && right <= innerWidth && own >= 40 && node.scrollWidth <= node.clientWidth;
      }),
    );
    expect(new Set(boxes)).toEqual(new Set([true]));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }

  test('two GPU types stand side by side, in one unit, with their ratio', async () => {
    const page = await open();
    await tab(page, 'Compare');
    expect(await tally(page)).toBe('48 series on both sides');
    expect((await cells(page, 0)).slice(1)).toEqual(['150 ms', '50 ms', '0.333', '3× faster']);
    // At the newest commit that both measured, and not at the H100's latest.
    expect(new Set(await texts(page, '.line .change'))).toEqual(new Set(['3× faster', '0.0%']));
    await menu(page, 'Run B').selectOption({ index: 0 });
    expect(await page.locator('.about').textContent()).toContain('differ in both hardware and commit');
    await menu(page, 'Hardware A').selectOption('H100');
    await menu(page, 'Hardware B').selectOption('A100');
    await menu(page, 'Run A').selectOption({ index: 0 });
    await page.getByRole('searchbox').fill('decode_tps batch=16');
    await page.reload();
    expect(await tally(page)).toBe('12 series on both sides');
    expect((await cells(page, 0)).slice(1)).toEqual(['400 tok/s', '800 tok/s', '2', '2× faster']);
    await expectInSight(page, '.line');
    const label = await page
      .locator('.line .change')
      .first()
      .evaluate((node) => getComputedStyle(node, '::before').content);
    expect(label, 'a phone has no column titles').toMatch(width < 700 ? /A100/ : /^none$/);
  });

  test('two runs do too, of which one may be from the year, and half the throughput is twice as slow', async () => {
    const page = await open('#view=compare&a=H100&b=H100');
    await menu(page, 'Run A').selectOption({ label: `${short(7)} 2020-01-09 00:00 UTC` });
    await menu(page, 'Run B').selectOption({ index: 1 });
    const changes = await texts(page, '.line .change');
    expect(changes).toEqual([...Array(24).fill('2× slower'), ...Array(24).fill('0.0%')]);
    expect((await cells(page, 0)).slice(1, 4)).toEqual(['50 ms', '100 ms', '2']);
  });

  test('steps are listed newest first, with range, culprit and what changed', async () => {
    const page = await open();
    await tab(page, 'Steps');
    expect(await texts(page, '.step h3')).toEqual(['1 series slower', '12 series slower', '12 series slower']);
    const range = (run) => `${short(run - 1)}..${short(run)}`;
    expect(await texts(page, '.step dd')).toEqual([
      ...[range(LAST), 'one of these commits: pairs showed that it is the code', 'no change was recorded'],
      ...[range(NEW_STEP), 'not known', 'driver 560 → 570'],
      ...[range(OLD_STEP), short(OLD_STEP), 'flashinfer 0.6.8 → 0.6.11'],
    ]);
    expect([...new Set(await texts(page, '.step .movement'))]).toEqual([
      '50 → 100 ms 2× slower',
      '800 → 400 tok/s 2× slower',
    ]);
    await expectInSight(page, '.step, .line');
    await page.getByRole('searchbox').fill('decode_tps');
    expect(await tally(page)).toBe('1 of 3, newest first');
  });

  test("a chart has the year, and a step's range", async () => {
    const page = await open('#hardware=H100&params.batch=1&metric=ttft_ms');
    const chart = page.getByRole('slider');
    await chart.press('Home');
    expect(await chart.getAttribute('aria-valuetext')).toContain(`50 ms ${short(0)} 2020-01-02`);
    await chart.press('PageDown');
    expect(await chart.getAttribute('aria-valuetext')).toMatch(new RegExp(`^100 ms ${short(OLD_STEP)}.*step`));
    expect(await page.locator('.legend').textContent()).toMatch(/one run a week.*99 runs/);
    expect(await page.locator('.steps').textContent()).toContain(`${short(OLD_STEP - 1)}..${short(OLD_STEP)}`);
  });

  test("a GPU's older run has its own date and commit", async () => {
    const page = await open('#hardware=A100');
    expect(await page.locator('.stale').textContent()).toContain(`${short(103)} 2020-04-14`);
    expect(await page.locator('.one').first().textContent()).not.toContain('this run');
    expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toContain(`${short(103)} run of 2020-04-14`);
  });

  test('a crash, a warning and a pass each have their own headline and colour', async () => {
    const seen = [];
    for (const file of ['crashed.html', 'warned.html', 'clean.html']) {
      const page = await open('', file);
      const colour = await page.locator('header').evaluate((node) => getComputedStyle(node).borderLeftColor);
      seen.push([await page.locator('h1').textContent(), colour]);
    }
    expect(seen.map(([text]) => text)).toEqual(['1 case failed', 'Passed with warnings: 1 series regressed', 'Passed']);
    expect(new Set(seen.map(([, colour]) => colour)).size).toBe(3);
  });

  test('counts follow the filters, and `batch=1` is not `batch=16`', async () => {
    const page = await open();
    const counts = () => texts(page, '.statuses label:visible .total');
    await unfoldFilters(page);
    expect(await counts()).toEqual(['1', '95', '25']);
    await page.getByRole('searchbox').fill('batch = 1');
    expect([await tally(page), await counts()]).toEqual(['48 of 96 series', ['0', '48', '12']]);
    await menu(page, 'Hardware').selectOption('A100');
    expect(await counts()).toEqual(['0', '24', '0']);
  });

  test('a filter in the address that matches nothing is named, and can be reset', async () => {
    const page = await open('#metric=gone');
    for (const filter of ['metric=gone', 'suite=gone', 'params.gone=1', 'status=missing', 'status=gone']) {
      await page.evaluate((hash) => location.assign(`#${hash}`), filter);
      await expect.poll(() => page.getByRole('alert').textContent()).toBe(`Nothing on this page matches ${filter}.`);
      expect(await tally(page)).toBe('0 of 96 series');
    }
    await unfoldFilters(page);
    await page.getByRole('button', { name: 'Reset filters' }).click();
    expect([await tally(page), await page.getByRole('alert').count()]).toEqual(['96 series', 0]);
  });

  test('the open chart is in the address', async () => {
    const page = await open();
    const reopened = async () => {
      await page.reload();
      await page.locator('dialog canvas').waitFor();
      return page.locator('dialog').getAttribute('aria-label');
    };
    await page.getByRole('button', { name: 'batch 16, prompt 64: unchanged' }).first().click();
    expect(await reopened()).toBe('ttft_ms decode batch=16 prompt=64 H100');
    await page.getByRole('button', { name: 'Close' }).click();
    await expect.poll(() => page.url()).not.toContain('chart');
  });

  test('no cell of a wide grid is off the screen, the red one least of all', async () => {
    const page = await open();
    const grid = page.locator('figure').first();
    expect(await grid.locator('th[scope=col]').allTextContents()).toEqual(PROMPTS.map(String));
    expect(await grid.locator('[data-status=regressed]').textContent()).toBe('✕2× slower');
    await expectInSight(page, 'td button');
  });
});
