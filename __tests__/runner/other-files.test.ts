import { expect, test } from 'vitest';
import { runCommand } from '../../src/runner/collect.ts';
import { openJournal } from '../../src/runner/process/journal.ts';
import { steps, trace, v8 } from '../profiles/samples.ts';
import { CLEAN_ENV, project } from '../support/cli.ts';

const RESULT = '{"latency_ms": 5}';
const OTHERS = {
  'trace.nsys-rep': Uint8Array.of(78, 0, 255, 123),
  'server.log': 'loading\n{"step": 1}\n{"step": 2}\n{"cut',
  'plots/empty.png': '',
  'trace.json': JSON.stringify({ schemaVersion: 1, ...trace(steps(2)) }),
  'node.cpuprofile': JSON.stringify(v8([['decode', 'a.js', 1, 9]])),
  'args.json': '{"model": "llama"}',
  'sweep.json': '{"model": "llama", "batch_size": 8}',
};

test.each([
  ['beside $PERF_OUTPUT', { ...OTHERS, 'output.json': RESULT }, {}, ['$PERF_OUTPUT']],
  ['beside another result', { ...OTHERS, 'a.json': RESULT }, {}, ['$PERF_OUTPUT_DIR/a.json']],
  ['with the result on standard output', OTHERS, { printed: RESULT }, ['standard output']],
  [
    'in a folder that `results` names',
    { ...OTHERS, 'a.json': RESULT },
    { results: ['out'] },
    ['$PERF_OUTPUT_DIR/a.json'],
  ],
  ['and no result', { 'notes.txt': 'done' }, {}, /notes\.txt: holds no results/],
  [
    'and no result for one glob',
    { 'a/r.json': RESULT, 'b/notes.txt': 'done' },
    { results: ['out/a', 'out/b'] },
    /notes\.txt/,
  ],
  ['that `results` names', { 'a.json': RESULT, 'b.txt': 'done' }, { results: ['out/*.{json,txt}'] }, /b\.txt/],
  ['and a truncated result', { 'a.json': RESULT, 'b.json': '{"latency_ms": ' }, {}, /b\.json/],
  ['and an empty result', { 'a.json': RESULT, 'b.csv': '' }, {}, /b\.csv: is empty/],
  ['and a result of a failed run', { 'a.json': RESULT, 'b.txt': '{"tpot_ms": 1, "errors": 3}' }, {}, /b\.txt/],
])('a launch that leaves other files %s', async (_, files, { printed = '', results }, expected) => {
  const p = project(Object.fromEntries(Object.entries(files).map(([name, content]) => [`staged/${name}`, content])));
  const env = { ...CLEAN_ENV, PERF_OUTPUT_DIR: p.path('out'), PERF_OUTPUT: p.path('out/output.json') };
  const { signal } = new AbortController();
  const shell = { cwd: p.dir, env, signal, journal: openJournal(p.path('journal')), log: { output() {} } };
  const read = await runCommand({ timeout: 60_000, results }, `mv staged out; printf '${printed}'`, shell, signal);
  const { sources, failure } = read();
  if (expected instanceof RegExp) expect(failure.cause).toMatch(expected);
  else expect(sources?.map(({ source }) => source) ?? failure).toEqual(expected);
});
