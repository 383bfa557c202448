import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sample } from '../../bench/page-sample.ts';
import { inline } from '../../scripts/inline.ts';
import { chartSteps } from '../../src/steps/recorded.ts';
import { launchChromium } from '../support/chromium.ts';
import { CLEAN_ENV, ROOT } from '../support/cli.ts';
import { menu, openPage, tally } from '../support/page.ts';

const HOSTILE = '</script><!--<img src=x onerror=alert(1)>\u2028é';
const RUNS = 13;
const STEP = 6;

/** 40 series of `decode`, of which one steps down at run 6, and one regresses and one improves in the last run. */
function decode(run) {
  const wobble = 1 + ((run % 3) - 1) / 200;
  const last = run === RUNS - 1;
  return ['large', 'small'].flatMap((model) =>
    [128, 512].flatMap((prompt) =>
      [1, 2, 8, 16, 128].map((batch) => {
        const is = (name) => name === `${model} ${batch} ${prompt}`;
        const ttft = (is('small 16 512') ? (last ? 150 : run >= STEP ? 100 : 200) : 50) * wobble;
        const rate = (is('large 1 128') && last ? 130 : 100) * wobble;
        return { params: { model, prompt, batch }, metrics: { ttft_ms: { value: ttft }, decode_tps: { value: rate } } };
      }),
    ),
  );
}

let browser = null;
let dir = '';
const commits = [];

beforeAll(async () => {
  dir = mkdtempSync(join(tmpdir(), 'perf-page-'));
  const exec = (file, ...args) => execFileSync(file, args, { cwd: dir, env: CLEAN_ENV, stdio: 'pipe' });
  const cli = (...args) => exec(process.execPath, join(ROOT, 'dist/cli.js'), ...args, '--store', 'store');
  const write = (name, content) => writeFileSync(join(dir, name), JSON.stringify(content));
  mkdirSync(join(dir, '.github'));
  write('.github/perf-regression.yml', {
    suites: { decode: { run: 'cat decode.json' }, odd: { run: 'cat odd.json' } },
  });
  write('odd.json', { benchmark: HOSTILE, params: { constructor: HOSTILE }, metrics: { load_ms: { value: 7 } } });
  exec('git', 'init', '-q', '-b', 'main');
  for (let run = 0; run < RUNS; run++) {
    exec(
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-q',
      '--allow-empty',
      '-m',
      `${run}`,
    );
    commits.push(String(exec('git', 'rev-parse', 'HEAD')).trim());
    write('decode.json', decode(run));
    cli('run', '--save', '--hardware', 'H100');
    if (run === 0) cli('report', '--html', 'first.html');
  }
  cli('report', '--html', 'page.html');
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(dir, { recursive: true, force: true });
});

const open = (options = {}, file = 'page.html') => openPage(browser, join(dir, file), options);
const focused = (page, name) => page.locator(':focus').getAttribute(name);

/** The mean place of the pixels of the first chart that have one of the style sheet's colours, or null. */
function painted(page, name) {
  return page
    .locator('canvas')
    .first()
    .evaluate((canvas, property) => {
      const colour = getComputedStyle(canvas).getPropertyValue(property);
      const probe = new OffscreenCanvas(1, 1).getContext('2d');
      probe.fillStyle = colour;
      probe.fillRect(0, 0, 1, 1);
      const [wanted] = new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer);
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      const hits = [...pixels.keys()].filter((i) => pixels[i] === wanted);
      const mean = (of) => hits.reduce((sum, i) => sum + of(i), 0) / hits.length;
      return hits.length > 10 ? { x: mean((i) => i % canvas.width), y: mean((i) => i / canvas.width) } : null;
    }, `--${name}`);
}

test('changed series lead, with their history, noise, limit, step and launch', async () => {
  const page = await open();
  const lines = await page.locator('.one > summary').allTextContents();
  expect(lines[0]).toMatch(/regressed.*ttft_ms.*small.*→ 149\.3 ms4\d\.\d% slower/);
  expect(lines[1]).toMatch(/improved.*decode_tps.*large/);
  expect(lines[2]).toContain('unchanged');

  const first = page.locator('.one').first();
  expect(await first.locator('.legend').textContent()).toMatch(/12 runs.*noise ±.*limit.*this run.*lower is better/);
  expect(await first.locator('.steps').textContent()).toMatch(/200 → 100 ms 2× faster/);
  expect(await first.locator('.steps code').last().textContent()).toBe(
    `${commits[STEP - 1].slice(0, 7)}..${commits[STEP].slice(0, 7)}`,
  );
  const [launch, limit, band, history] = await Promise.all(
    ['tone', 'limit', 'band', 'accent'].map((name) => painted(page, name)),
  );
  expect(launch.y).toBeLessThan(limit.y);
  expect(limit.y).toBeLessThan(band.y);
  expect(launch.x).toBeGreaterThan(history.x);
});

test('a first run says that nothing was compared', async () => {
  const page = await open({}, 'first.html');
  expect(await page.locator('header').textContent()).toMatch(/Not compared.*0 of 41 compared/);
  expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toMatch(/^[\d.]+ \S+ \w{7} 0 this run$/);
});

test('filters combine, survive a reload, and reset', async () => {
  const page = await open();
  expect(await menu(page, 'batch').locator('option').allTextContents()).toEqual([
    'All',
    '1',
    '2',
    '8',
    '16',
    '128',
    '(none)',
  ]);
  await menu(page, 'Suite').selectOption('decode');
  await menu(page, 'Metric').selectOption('ttft_ms');
  await menu(page, 'prompt').selectOption('512');
  expect(await tally(page)).toBe('10 of 41 series');
  await page.getByRole('searchbox').fill('SMALL batch=1');
  await page.reload();
  expect(await tally(page)).toBe('1 of 41 series');
  await page.getByRole('checkbox', { name: 'regressed' }).check();
  expect(await page.locator('.empty').textContent()).toBe('No series matches these filters.');
  await page.getByRole('button', { name: 'Reset filters' }).click();
  expect(await tally(page)).toBe('41 series');
  await page.getByRole('searchbox').fill(commits[STEP].slice(0, 9));
  expect(await tally(page)).toBe('1 of 41 series');
});

test('the grid is batch by length, splits by whatever else differs, and takes other axes', async () => {
  const page = await open();
  const grid = page.locator('figure').first();
  expect(await grid.locator('figcaption').textContent()).toMatch(/ttft_ms.*model=small/);
  expect(await grid.locator('tbody th').allTextContents()).toEqual(['1', '2', '8', '16', '128']);
  expect(await grid.locator('th[scope=col]').allTextContents()).toEqual(['128', '512']);
  expect(await grid.locator('tbody tr:nth-child(4) td:last-child').textContent()).toMatch(/^✕4\d\.\d% slower$/);
  await page.getByRole('button', { name: 'Show more grids (2 left)' }).click();
  expect(await page.locator('td button').count()).toBe(40);

  await menu(page, 'Columns').selectOption('model');
  expect(await grid.locator('th[scope=col]').allTextContents()).toEqual(['large', 'small']);
  expect(await grid.locator('figcaption').textContent()).toContain('prompt=512');
  await menu(page, 'Rows').selectOption('model');
  expect(await menu(page, 'Columns').inputValue()).toBe('batch');
});

test('the keyboard reaches the grid, a chart and each of its points, the search and the list', async () => {
  const page = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await menu(page, 'Columns').focus();
  await press('Tab', 'ArrowLeft', 'ArrowUp');
  expect(await focused(page, 'aria-label')).toMatch(/^batch 8, prompt 128: unchanged/);
  await press('ArrowDown', 'ArrowRight', 'Enter');
  await page.locator('dialog canvas').waitFor();
  expect(await focused(page, 'aria-valuetext')).toMatch(/^149\.3 ms \w{7} 12 this run/);
  await press('Home');
  expect(await focused(page, 'aria-valuetext')).toContain(`199 ms ${commits[0].slice(0, 7)}`);
  await press('PageDown');
  expect(await focused(page, 'aria-valuetext')).toMatch(new RegExp(`^99.5 ms ${commits[STEP].slice(0, 7)}.*step`));
  await press('ArrowLeft');
  expect(await focused(page, 'aria-valuetext')).toContain(`201 ms ${commits[STEP - 1].slice(0, 7)}`);
  await press('Escape');
  expect(await focused(page, 'aria-label')).toMatch(/^batch 16, prompt 512: regressed/);

  await page.getByRole('button', { name: 'Show more series (11 left)' }).press('Enter');
  await press('Enter');
  await page.locator('.one').nth(30).locator('canvas').waitFor();
  await press('/', 'o', 'd', 'd', 'Space', 'l', 'o');
  expect(await tally(page)).toBe('1 of 41 series');
});

test('the pointer reads a point', async () => {
  const page = await open();
  await page
    .locator('.u-over')
    .first()
    .hover({ position: { x: 5, y: 50 } });
  await expect
    .poll(() => page.locator('.readout').first().textContent(), { timeout: 20_000 })
    .toContain(commits[0].slice(0, 7));
});

test('names stay text', async () => {
  const page = await open();
  await menu(page, 'constructor').selectOption({ index: 1 + 1 });
  expect(await page.locator('.one .words > span').allTextContents()).toEqual([
    'odd',
    HOSTILE,
    `constructor=${HOSTILE}`,
  ]);
  expect(await page.locator('img').count()).toBe(0);
});

test('the policy lets no other script run', async () => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(pathToFileURL(join(dir, 'page.html')).href);
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
  expect(await page.locator('meta[http-equiv]').getAttribute('content')).toMatch(/^default-src 'none';/);
});

test('the page and its charts follow the theme as it changes', async () => {
  const page = await open({ colorScheme: 'light' });
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await red()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await red()).toBeLessThan(50);
  await expect.poll(() => painted(page, 'tone'), { timeout: 20_000 }).not.toBeNull();
});

test('a narrow window needs no sideways scrolling, and its filters unfold', async () => {
  const page = await open({ viewport: { width: 320, height: 640 } });
  await page.getByText('Filters', { exact: true }).click();
  await menu(page, 'Suite').selectOption('odd');
  await page.locator('canvas').waitFor();
  expect(await page.locator('aside summary').textContent()).toBe('Filters (1 set)');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
  expect((await page.locator('canvas').boundingBox()).width).toBeLessThan(320);
});

/** For what a store never holds: a PR, a failed case and a repository's address. */
async function openPullRequest(repositoryUrl) {
  const outfile = join(dir, 'html.mjs');
  const entryPoints = [join(ROOT, 'src/comment/page/html.ts')];
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', plugins: [inline(new Set())] });
  const { historyPage } = await import(outfile);
  const { report, charts } = sample(1);
  const blank = { metric: '', baseline: null, current: null, change: null, launches: [] };
  const row = { ...charts[0].row, ...blank, status: 'failed', reason: 'exit code 1: `<b>out of memory</b>`' };
  charts.splice(0, 4, { row, runs: [], values: [], steps: [] });
  writeFileSync(
    join(dir, 'pr.html'),
    historyPage({ ...report, rows: charts.map(({ row }) => row), verdict: 'error' }, charts, chartSteps(charts), {
      repositoryUrl,
    }),
  );
  return { page: await open({}, 'pr.html'), runs: charts[1].runs };
}

test('a PR shows its launches and its failed case, and links a step to its commits', async () => {
  const { page, runs } = await openPullRequest('https://git.example/org/engine/');
  expect(await page.locator('h1').textContent()).toBe('1 case failed, 4 series regressed');
  expect(await page.locator('.one').first().locator('.reason code').textContent()).toBe('<b>out of memory</b>');
  expect(await page.getByRole('button', { name: 'batch 1, prompt 128: failed' }).count()).toBe(2);
  expect(await page.getByRole('slider').first().getAttribute('aria-valuetext')).toContain('this PR, launch 3 of 3');
  const steps = page.locator('.steps li').first();
  expect(await steps.textContent()).toContain('driver 560.35 → 570.86');
  expect(await steps.locator('a').evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    `https://git.example/org/engine/compare/${runs[61].commit}...${runs[62].commit}`,
  ]);
});

test('an address that is not on the web makes no links', async () => {
  const { page } = await openPullRequest('javascript:alert(1)//');
  expect(await page.locator('a').count()).toBe(0);
});
