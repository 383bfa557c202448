import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect } from 'vitest';
import { unzip } from '../support/github/artifacts.ts';
import { CONFIG, engine, expectEnd, story } from '../support/github/story.ts';

const NAME = fc.stringMatching(/^[A-Z]{3,8}_[A-Za-z0-9]{2,8}$/);
const RANDOM = fc.oneof(
  fc.stringMatching(/^[a-f]\d[a-f\d]{30}$/),
  fc.stringMatching(/^[A-Z]\d[A-Za-z\d]{20}[+/][A-Za-z\d]{9}=$/),
  fc.stringMatching(/^https:\/\/hooks\.example\.com\/T\d{4}\/[a-z]\d[A-Za-z\d]{20}$/),
  fc.stringMatching(/^[a-z]{5}[!#%&*][A-Z]{3}[' "$][a-z\d]{6}$/),
);
const WORDS = fc.stringMatching(/^[a-z]{6}-[a-z]{6}-\d{4}$/);
const LINES = fc.tuple(RANDOM, WORDS).map((lines) => lines.join('\n'));
const MODEL = 'meta-llama/Llama-3.1-8B-Instruct';

/** Values that may be printed in a result's names too, and others that only a log may have. */
function plant(seed) {
  const names = fc.sample(fc.uniqueArray(NAME, { minLength: 10, maxLength: 10 }), { seed, numRuns: 1 })[0];
  const sample = (values, numRuns, offset = 0) => fc.sample(values, { seed: seed + offset, numRuns, unbiased: true });
  const values = [...sample(RANDOM, 6), ...sample(WORDS, 2), ...sample(LINES, 2, 100)];
  return {
    env: Object.fromEntries(names.map((name, index) => [name, values[index]])),
    names,
    random: names.slice(0, 6),
  };
}

function filesFor({ names, random }) {
  const all = names.map((name) => `"$${name}"`).join(' ');
  const result = `const values = ${JSON.stringify(random)}.map((name) => process.env[name]);
const ms = Number(require('fs').readFileSync('ms', 'utf8'));
const results = [process.env.WEIGHTS, ...values].map((value) => ({
  benchmark: value, params: { a: value }, settings: { b: value }, metrics: { [value]: { value: ms, unit: 'ms', better: 'lower' } },
}));
console.log(JSON.stringify(results));`;
  const server = { run: `set -x; echo RuntimeError: ${all}; exit 1`, ready: 'http://127.0.0.1:$PERF_PORT/' };
  const profile = `cd "$PERF_PROFILE_DIR"; cat "$JOB_DIR/seen" > env; gzip -k env; echo "main;$(tr -d '\\n;' < env) $(cat "$OLDPWD/ms")" > cpu.folded`;
  const facts = { seen: '^seen (.*)' };
  const suites = {
    slow: { run: `echo ${all} > "$JOB_DIR/seen"; echo seen $(cat ms) ${all} >&2; node result.js`, facts, profile },
    traced: { run: `set -x; : ${all}; false` },
    clipped: { run: `for value in ${all}; do printf '%290s%s\\n' . "$value"; done | tail -n 4; false` },
    encoded: {
      run: `node -p 'JSON.stringify(process.argv) + encodeURIComponent(process.argv)' ${all} | fold -w 2000; false`,
    },
    unreadable: { run: `echo ${all}` },
    hook: { setup: `echo ${all}; false`, run: 'true' },
    serving: { server, client: { requests: 1 } },
  };
  return { 'result.js': result, ms: '40', [CONFIG]: { build: 'true', environment: 'env', suites } };
}

/** All that has left the jobs' logs, by where it went. */
function published(hub, jobs) {
  const text = (path, bytes) => Buffer.from(path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return [
    ...hub.artifacts.flatMap((one) =>
      Object.entries(unzip(one)).map(([path, bytes]) => [`${one.name}/${path}`, text(path, bytes)]),
    ),
    ...hub.pulls.flatMap(({ comments }) => comments.map(({ body }) => ['a comment', body])),
    ...hub.issues.map((issue) => ['an issue', JSON.stringify(issue)]),
    ...jobs.map((job) => ['the outputs', JSON.stringify([job.summary, job.report, job.markdown, job.errors])]),
  ];
}

function expectNoValue(env, log, places) {
  for (const value of Object.values(env).flatMap((one) => one.split('\n'))) {
    expect(log).toContain(value);
    const own = value.replace('https://hooks.example.com/', '');
    const parts = [own.slice(0, 6), own.slice(-6)];
    expect(
      places.filter(([, text]) => parts.some((part) => text.includes(part))).map(([place]) => place),
      value,
    ).toEqual([]);
  }
}

story.for([1, 2])(
  'no value of the environment leaves the log (seed %i)',
  { timeout: 300_000 },
  async (seed, { hub }) => {
    const planted = plant(seed);
    const options = { env: { ...planted.env, WEIGHTS: MODEL } };
    const jobs = [await hub.push(filesFor(planted)).job({}, options)];
    const pull = hub.openPull({ ms: '80' });
    const run = pull.trigger();
    jobs.push(await run.job({ mode: 'measure' }, options), expectEnd(await run.job({ mode: 'report' }), 'regressed'));
    const [first] = planted.names;
    const typed = { name: 'inputs', run: `false '${planted.env[first].replaceAll("'", "'\\''")}'` };
    jobs.push(expectEnd(await pull.trigger().job(typed, options), 'error'));
    jobs.push(await pull.merge().job({ alerts: 'issue' }, options));

    const places = published(hub, jobs);
    expectNoValue(planted.env, jobs[0].log, places);
    const shown = places.filter(([, text]) => text.includes(`$${first}`)).map(([place]) => place);
    for (const place of ['baseline', 'shard', 'results', 'profiles.*gz', 'a comment', 'outputs'])
      expect(shown.join('\n')).toMatch(new RegExp(place));
    const slower = jobs[2].report.rows.filter(({ status }) => status === 'regressed');
    expect(slower).toHaveLength(7);
    expect(slower).toContainEqual(expect.objectContaining({ benchmark: MODEL, params: { a: MODEL } }));
  },
);

story("nor through another commit's build, a bisect or an issue", { timeout: 300_000 }, async ({ hub }) => {
  const { env, names } = plant(3);
  const options = {
    env,
    permissions: { contents: 'read', actions: 'read', 'pull-requests': 'write', issues: 'write' },
  };
  const all = names.map((name) => `"$${name}"`).join(' ');
  const files = (ms, build) =>
    engine(
      { llama: ms },
      { build },
      { run: `echo seen $(cat ms/llama) ${all} >&2; ./bench.sh`, facts: { seen: '^seen (.*)' } },
    );
  const broken = `set -x; echo error: ${all}; false`;
  const jobs = [await hub.push(files(40, 'true')).job({}, options)];
  hub.commit(files(40, broken));
  jobs.push(await hub.openPull(files(80, 'true')).trigger().job({}, options));
  jobs.push(await hub.push(files(80, 'true')).job({ alerts: 'issue', bisect: '1h' }, options));

  expect(jobs[1].summary).toContain('`build` of');
  expect(hub.issues[0].body).toMatch(new RegExp(names.join('|')));
  expectNoValue(env, jobs[2].log, published(hub, jobs));
});
