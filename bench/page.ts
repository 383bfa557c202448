import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { markdownTable } from 'markdown-table';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from '../__tests__/support/chromium.ts';
import { inline } from '../scripts/inline.ts';
import { median } from '../src/model/numbers.ts';

const REPEATS = 5;
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000, 10_000];

/** Ends after the frame that follows, so that layout, charts and painting count. */
const PAINTED = 'await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

function timeInput(page: Page, selector: string, value: string): Promise<number> {
  return page.evaluate(`(async () => {
    const control = document.querySelector(${JSON.stringify(selector)});
    const before = document.querySelector('[role=status]').textContent;
    const start = performance.now();
    control.value = ${JSON.stringify(value)};
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
    ${PAINTED};
    if (document.querySelector('[role=status]').textContent === before) throw new Error('nothing was filtered');
    return performance.now() - start;
  })()`);
}

/** With no filter set, so that every series counts. */
function timeTab(page: Page, name: string): Promise<number> {
  return page.evaluate(`(async () => {
    const button = (text) => [...document.querySelectorAll('button')].find((one) => one.textContent === text);
    button('Series').click();
    button('Reset filters').click();
    ${PAINTED};
    const start = performance.now();
    button(${JSON.stringify(name)}).click();
    ${PAINTED};
    if (!document.querySelector('.line')) throw new Error('nothing was listed');
    return performance.now() - start;
  })()`);
}

async function measure(browser: Browser, writer: string, series: number, file: string): Promise<number[]> {
  const written = execFileSync(process.execPath, ['--expose-gc', writer, String(series / 100), file], {
    encoding: 'utf8',
  });
  const { cpu, memory } = JSON.parse(written);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(pathToFileURL(file).href);
  const load: number = await page.evaluate(`(async () => { ${PAINTED}; return performance.now(); })()`);
  const filter = await timeInput(page, 'select[aria-label=Metric]', 'ttft_ms');
  const clear = await timeInput(page, 'select[aria-label=Metric]', 'All');
  const search = await timeInput(page, 'input[type=search]', 'batch=256');
  const compare = await timeTab(page, 'Compare');
  const steps = await timeTab(page, 'Steps');
  await page.close();
  return [cpu, memory, statSync(file).size / 1000, load, filter, clear, search, compare, steps];
}

const folder = mkdtempSync(join(tmpdir(), 'perf-page-'));
const browser = await launchChromium();
try {
  const writer = join(folder, 'write.mjs');
  const entryPoints = [join(import.meta.dirname, 'page-write.ts')];
  await build({
    entryPoints,
    outfile: writer,
    bundle: true,
    platform: 'node',
    format: 'esm',
    keepNames: true,
    plugins: [inline(new Set())],
  });
  const table = [
    [
      'Series',
      'Write, CPU ms',
      'Write, MiB',
      'File, kB',
      'Load, ms',
      'Filter, ms',
      'Unfilter, ms',
      'Search, ms',
      'Compare, ms',
      'Steps, ms',
    ],
  ];
  for (const series of SIZES) {
    const states: number[][] = [];
    for (let i = 0; i < REPEATS; i++) states.push(await measure(browser, writer, series, join(folder, 'page.html')));
    const medians = (states[0] ?? []).map((_, column) => median(states.map((state) => state[column] ?? Number.NaN)));
    table.push([series, ...medians].map((figure) => Math.round(figure).toLocaleString('en')));
  }
  console.log(markdownTable(table, { align: 'r' }));
  console.log(
    `Medians of ${REPEATS}, 100 runs and a year a series. Node ${process.version}, Chromium ${browser.version()}.`,
  );
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
