// How many server starts it takes to turn a worker that is 25% slower red, on real vLLM with ten runs of history.
// The config is the one that `init --server vllm` writes. Arguments go to every run, such as an `--only`.
// The history takes a quarter of an hour. With HISTORY=FOLDER, it is kept there and used again.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type GateRun, vllmRepository } from '../__tests__/real/vllm/repository.ts';
import { storedHistories } from '../src/baseline/folder-store.ts';
import { renderText } from '../src/comment/terminal.ts';

const [HISTORY_RUNS, MAX_STARTS] = [10, 5];

const kept = process.env.HISTORY;
const directory = kept ?? mkdtempSync(join(tmpdir(), 'perf-bench-'));
const repository = vllmRepository(directory);
repository.git('switch', '-q', 'main');
const [history] = kept ? await storedHistories(join(directory, '.perf-regression/store')) : [];

function gate(name: string, ...flags: string[]): GateRun {
  const run = repository.gate('run', ...flags, ...process.argv.slice(2));
  const { verdict, minutes } = run.report;
  const load = `load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores`;
  console.log(`${name}: ${verdict}, ${run.serverStarts} starts, ${minutes.toFixed(1)} min, ${load}`);
  return run;
}

for (let run = 1 + (history?.runs.length ?? 0); run <= HISTORY_RUNS; run++) {
  repository.git('commit', '-q', '--allow-empty', '-m', `Commit ${run}`);
  gate(`Main ${run}`, '--save');
}
repository.git('switch', '-qC', 'slower');
repository.edit('plugin/paced_worker.py', '"PACED_SCALE", 1)', '"PACED_SCALE", 1.25)');
const { report, serverStarts, stderr } = gate('25% slower');
console.log(`\n${stderr}\n${renderText(report)}`);
if (report.verdict !== 'regressed' || serverStarts > MAX_STARTS) {
  console.log(`Missed the aim of a red in ${MAX_STARTS} starts. The repository and its store are in ${directory}.`);
  process.exitCode = 1;
} else if (!kept) rmSync(directory, { recursive: true });
