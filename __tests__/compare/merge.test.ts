import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { slug } from '../../src/baseline/stored.ts';
import { MAX_BODY_LENGTH } from '../../src/comment/markdown.ts';
import { combined, markerChecks, merge, NO_RESULTS, resultsOf } from '../../src/compare/merge.ts';
import { buildReport, NOTHING_COMPARED } from '../../src/compare/report.ts';
import { emptyRow } from '../../src/compare/rows.ts';
import { findComment, postComment } from '../../src/github/comment.ts';
import { reportSchema } from '../../src/model/report.ts';

const INFO = { name: 'n'.repeat(60), role: 'pr', commit: 'a'.repeat(40), branch: 'main', time: new Date(0) };
const PAIRED = { method: 'paired', baseline: 40, limit: 5, compared: true };
const KINDS = {
  pairedSlow: { ...PAIRED, status: 'regressed', current: 80, change: 100 },
  pairedSame: { ...PAIRED, status: 'unchanged', current: 40, change: 0 },
  unsure: { ...PAIRED, status: 'unsure', current: 52, change: 30 },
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
const attempt = (text) => resultsOf({ ...NOTHING_COMPARED, rows: rowsOf(text) }, 'pr');
const reportOf = (...all) => buildReport(INFO, combined(all.reduce(merge)));
const stored = (report) => resultsOf(reportSchema.parse(JSON.parse(JSON.stringify(report))), 'pr');
const carried = ({ rows }) => rows.filter((row) => row.carried).map((row) => `${row.suite} ${row.hardware}`);

/** A PR with one comment at most, which the real code writes and reads. */
function openPull(body) {
  const comments = body ? [{ id: 1, body, user: { login: 'github-actions[bot]' } }] : [];
  const write = async ({ body }) => {
    comments[0] = { id: 1, body, user: { login: 'github-actions[bot]' } };
    return { data: comments[0] };
  };
  const issues = { createComment: write, updateComment: write };
  const api = { octokit: { rest: { issues }, paginate: { iterator: () => [{ data: comments }] } } };
  const post = { pull: 1, name: INFO.name, commit: INFO.commit, runId: 10 ** 12, body: '', create: true };
  return {
    comments,
    post: (report) => postComment(api, { ...post, checks: (earlier) => markerChecks(report, earlier) }),
    marker: async () => ({ ...NO_RESULTS, openChecks: (await findComment(api, post))?.checks ?? [] }),
  };
}

async function markerOf(report) {
  const pull = openPull();
  await pull.post(report);
  return pull.marker();
}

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
  ['llama H100 overMax', 'llama H100 unsure', ['llama H100']],
  ['llama H100 slow', 'llama H100 unsure', ['llama H100']],
  ['llama H100 slow', 'llama H100 pairedSame', []],
  ['llama H100 pairedSlow', 'llama H100 unsure', ['llama H100']],
  ['llama H100 pairedSlow', 'llama H100 same', ['llama H100']],
  ['llama H100 pairedSlow', 'llama A100 same', ['llama H100']],
  ['llama H100 pairedSlow', 'llama A100 pairedSame', []],
])('after %s, an attempt with %s leaves open %j', async ([before, now, open]) => {
  const first = reportOf(attempt(before));
  const next = reportOf(stored(first), await markerOf(first), attempt(now));
  expect([carried(next), next.verdict === 'error']).toEqual([open, false]);
  expect(reportOf(stored(next), await markerOf(next), attempt(now)), 'and so does the next').toEqual(next);
  const { verdict } = reportOf(await markerOf(first), attempt(now));
  expect(verdict === 'error', 'with only the marker left').toBe(open.length > 0);
});

const OLD_MARKER = `<!-- perf-regression ${slug(INFO.name)} commit=${INFO.commit} run=1 red=2 -->`;

test.for([
  ['', 'llama H100 same, qwen H100 same', 'passed'],
  ['', 'llama H100 same', 'error'],
  ['', 'llama H100 same, qwen H100 unsure', 'error'],
  ['', 'llama A100 new, qwen A100 same, gemma A100 same', 'error'],
  ['<!-- findings=LLAMA -->', 'llama H100 same', 'passed'],
  ['<!-- findings=LLAMA -->', 'qwen H100 same, gemma H100 same', 'error'],
  ['<!-- findings=LLAMA more=0123abcd -->', 'llama H100 same', 'error'],
])("an earlier release's `red=2` with %j, and then %s: %s", async ([tag, now, verdict]) => {
  const llama = createHash('sha256').update('baseline ["llama","","","ms"]').digest('hex').slice(0, 8);
  const marker = await openPull(OLD_MARKER + tag.replace('LLAMA', llama)).marker();
  expect(reportOf(marker, attempt(now)).verdict).toBe(verdict);
});

const many = (kind, last = kind, gpu = 'H100') =>
  `${Array.from({ length: 40 }, (_, index) => `model${index} ${gpu} ${index < 39 ? kind : last}`).join(', ')}, qwen ${gpu} new`;

test.for([
  ['slow', ['same'], 'passed'],
  ['slow', ['same', 'new'], 'error'],
  ['slow', ['same', 'unsure'], 'error'],
  ['slow', ['same', 'same', 'A100'], 'error'],
  ['pairedSlow', ['pairedSame'], 'passed'],
  ['pairedSlow', ['pairedSame', 'same'], 'error'],
  ['pairedSlow', ['unsure', 'pairedSlow'], 'regressed'],
])('more %s rows than a marker can name, and then %j: %s', async ([before, now, verdict]) => {
  const pull = openPull();
  await pull.post(reportOf(attempt(many(before))));
  expect(pull.comments[0].body.length + MAX_BODY_LENGTH).toBeLessThan(65_536);
  expect(reportOf(await pull.marker(), attempt(many(...now))).verdict).toBe(verdict);
});

const SLOTS = ['llama H100', 'llama A100', 'qwen H100', 'qwen A100'];
const anyAttempt = fc
  .tuple(fc.subarray(SLOTS, { minLength: 1 }), fc.array(fc.constantFrom(...Object.keys(KINDS)), { minLength: 4 }))
  .map(([slots, kinds]) => slots.map((slot, index) => `${slot} ${kinds[index]}`).join(', '));
const SEEDED = { seed: 22, numRuns: 500 };

test('`merge` is associative and idempotent, for attempts and markers alike', async () => {
  const anyResults = fc.tuple(anyAttempt, fc.boolean());
  const open = ([text, asMarker]) => (asMarker ? markerOf(reportOf(attempt(text))) : attempt(text));
  const property = fc.asyncProperty(anyResults, anyResults, anyResults, anyAttempt, async (...given) => {
    const [a, b, c] = await Promise.all(given.slice(0, 3).map(open));
    // What a merge has decided shows only against something earlier.
    const seen = (results) => [reportOf(results), reportOf(attempt(given[3]), results)];
    expect(seen(merge(merge(a, b), c))).toEqual(seen(merge(a, merge(b, c))));
    expect(seen(merge(a, a))).toEqual(seen(a));
    expect(seen(merge(merge(a, b), b))).toEqual(seen(merge(a, b)));
  });
  await fc.assert(property, SEEDED);
});

/** What may follow each kind of finding in its series, written out apart from the code. */
const VS_BASELINE = ['same', 'slow', 'pairedSame', 'pairedSlow', 'removed'];
const DECIDED_BY = {
  pairedSlow: ['pairedSame', 'pairedSlow', 'removed'],
  slow: VS_BASELINE,
  incomparable: VS_BASELINE,
  missing: VS_BASELINE,
  overMax: [...VS_BASELINE, 'underMax'],
};

test('no red turns green without a decided row, whichever artifacts are deleted', async () => {
  const seen = { cleared: 0, kept: 0 };
  const script = fc.array(fc.tuple(anyAttempt, fc.boolean()), { minLength: 2, maxLength: 5 });
  const property = fc.asyncProperty(script, async (attempts) => {
    const pull = openPull();
    let [report, undecided, wasRed] = [undefined, [], false];
    for (const [index, [text, deleted]] of attempts.entries()) {
      report = reportOf(report && !deleted ? stored(report) : NO_RESULTS, await pull.marker(), attempt(text));
      await pull.post(report);
      const rows = text.split(', ').map((row) => row.split(' '));
      const decided = ([suite, , kind]) => rows.some((row) => row[0] === suite && DECIDED_BY[kind].includes(row[2]));
      undecided = [...undecided.filter((row) => !decided(row)), ...rows.filter((row) => row[2] in DECIDED_BY)];
      const red = ['error', 'regressed', 'changed'].includes(report.verdict);
      if (undecided.length > 0) expect(red).toBe(true);
      if (wasRed) seen[red ? 'kept' : 'cleared']++;
      wasRed = red;
      const sofar = attempts.slice(0, index + 1);
      if (sofar.every(([, gone]) => !gone)) {
        const direct = reportOf(...sofar.map(([one]) => attempt(one)));
        expect(markerChecks(report, []).sort(), 'storing loses nothing').toEqual(markerChecks(direct, []).sort());
      }
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 1000 });
  expect(Math.min(seen.cleared, seen.kept)).toBeGreaterThan(20);
});
