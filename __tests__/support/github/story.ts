import { expect, test } from 'vitest';
import { addArtifact } from './artifacts.ts';
import { startHub } from './hub.ts';

export const CONFIG = '.github/perf-regression.yml';

/** Prints the time that the checkout holds for the case's model, and counts the launch. */
export const BENCH = `#!/bin/sh
echo "$MATRIX_MODEL" >> "$JOB_DIR/launches"
read -r ms < "ms/$MATRIX_MODEL"
[ "$ms" != crash ] || { echo 'CUDA error: out of memory' >&2; exit 1; }
echo "{\\"ttft_ms\\": $ms}"
`;

/** The files that give each model its time to first token, or make it `crash`. */
export const times = (byModel) =>
  Object.fromEntries(Object.entries(byModel).map(([model, ms]) => [`ms/${model}`, `${ms}\n`]));

/** The same, with a config whose matrix has just these models. */
export const engine = (byModel, top = {}, suite = {}) => ({
  ...times(byModel),
  [CONFIG]: { ...top, suites: { decode: { matrix: { model: Object.keys(byModel) }, run: './bench.sh', ...suite } } },
});

/** A test with its own `hub`. Its repository benchmarks `llama` at 40 ms and `qwen` at 60 ms, and has had no run. */
export const story = test.extend({
  hub: async ({ task }, use) => {
    const hub = await startHub({ sameIds: true });
    hub.inputs = { hardware: 'H100' };
    hub.commit({ 'bench.sh': BENCH, ...engine({ llama: 40, qwen: 60 }) });
    await use(hub);
    hub.close();
    expect(hub.surprises, task.name).toEqual([]);
  },
});

const firstRuns = new Map();

/**
 * Pushes to main, and gives that run, which has recorded the first baseline. Only the first story to ask for it runs the
 * job; later ones get copies of the artifacts and cache entries that it left.
 */
export async function recordMain(hub, changes = {}) {
  expect(hub.runs, 'this has to be the first run').toEqual([]);
  const run = hub.push(changes);
  const key = JSON.stringify([run.sha, run.id, hub.inputs, hub.serverUrl]);
  const left = firstRuns.get(key);
  if (left) {
    for (const { name, blob } of left.artifacts) addArtifact(hub, run, name, Buffer.from(blob.bytes));
    for (const entry of left.caches) {
      hub.caches.push({ ...entry, id: hub.nextId(), blob: hub.createBlob(entry.blob.bytes) });
    }
    return run;
  }
  expectEnd(await run.job(), 'not-compared');
  const artifacts = hub.artifacts.map(({ name, blob }) => ({ name, blob }));
  firstRuns.set(key, structuredClone({ artifacts, caches: hub.caches }));
  return run;
}

/** Checks a job's verdict and exit code, and shows its log if they differ. */
export function expectEnd(job, verdict, code = ['error', 'regressed', 'changed'].includes(verdict) ? 1 : 0) {
  expect({ verdict: job.verdict, code: job.code }, job.log).toEqual({ verdict, code });
  return job;
}

/** One field of the report's rows, by model. */
export const byModel = (job, field = 'status') =>
  Object.fromEntries(job.report.rows.map((row) => [row.params.model, row[field]]));

export const launches = (job) => job.trace('launches')?.trim().split('\n') ?? [];
