import { expect } from 'vitest';
import { CONFIG, expectEnd, story } from '../support/github/story.ts';

// Any doubt asks the base. A commit holds its result, whose times the host scales by `HOST` percent.

const BENCH = `node -e 'const result = require("./result.json");
for (const name in result) if (name.endsWith("_ms")) result[name] *= (process.env.HOST ?? 100) / 100;
console.log(JSON.stringify(result))'`;

const config = (suite = {}) => ({ [CONFIG]: { build: 'true', suites: { decode: { run: BENCH, ...suite } } } });
const result = (fields) => ({ 'result.json': typeof fields === 'number' ? { ttft_ms: fields } : fields });
const on = (host) => ({ env: { HOST: String(host) } });

async function record(hub, hosts, files) {
  for (const [run, host] of hosts.entries()) await hub.push({ ...files, run: `${run}` }).job({}, on(host));
}

story.for([
  ['12% slower, on a history too noisy to gate', [100, 125, 85, 120], 100, 112],
  ['20% slower, on the fast one of two hosts', [100, 100, 83, 100], 83, 120],
  ['2× slower, on a runner where the measurement collapsed', [100], 3, 200],
])('a PR that is %s, is red', async ([, hosts, host, ms], { hub }) => {
  await record(hub, hosts, { ...config(), ...result(100) });
  const job = expectEnd(await hub.openPull(result(ms)).job({}, on(host)), 'regressed');
  expect(job.report.rows[0]).toMatchObject({ method: 'paired', change: expect.closeTo(ms - 100) });
});

const sized = (bytes) => ({ ...config({ sizes: { size: 'model' } }), ...result(100), model: 'x'.repeat(bytes) });

story.for([
  ['undoes its gain', result(100), result(80), result(100), 'regressed'],
  [
    'triples a series that only it has',
    result(100),
    result({ ttft_ms: 100, tpot_ms: 10 }),
    result({ ttft_ms: 100, tpot_ms: 30 }),
    'regressed',
  ],
  ['keeps its setting', config({ settings: { dtype: 'bf16' } }), config({ settings: { dtype: 'fp8' } }), {}, 'passed'],
  ['lacks the metric that it dropped', result({ ttft_ms: 100, tpot_ms: 10 }), result(100), {}, 'passed'],
  ['keeps the size that it grew', sized(100), sized(200), {}, 'passed'],
  ['repairs its crash, and is slower than the history', result(100), { 'result.json': '{' }, result(130), 'passed'],
])('with a base that main has not measured, a PR that %s', async ([, recorded, base, head, verdict], { hub }) => {
  await record(hub, [100], { ...config(), ...result(100), ...recorded });
  hub.commit(base);
  expectEnd(await hub.openPull({ ...head, 'README.md': 'edited' }).job(), verdict);
});

story("commits outside a suite's `paths` leave the history standing for the base", async ({ hub }) => {
  await record(hub, [100], { ...config({ paths: ['result.json'] }), ...result(100) });
  hub.commit({ 'README.md': 'edited' });
  const job = expectEnd(await hub.openPull(result(100.1)).job(), 'passed');
  expect(job.report.rows[0].method).toBe('history');
});

story('a fast host is not announced as a gain', async ({ hub }) => {
  await record(hub, [100], { ...config(), ...result(100) });
  const job = expectEnd(await hub.openPull({ 'README.md': 'edited' }).job({}, on(70)), 'passed');
  expect(job.report.rows[0]).toMatchObject({ status: 'unchanged', method: 'paired' });
});
