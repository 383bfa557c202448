// What the runner adds to a launch: the same trivial command through the launcher, and spawned bare, in turns.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Health, Suite } from '../src/config/config.ts';
import type { LogSection } from '../src/model/log.ts';
import { median } from '../src/model/numbers.ts';
import { openDeviceSet } from '../src/runner/devices/open.ts';
import { openLauncher } from '../src/runner/launcher.ts';
import { openJournal } from '../src/runner/process/journal.ts';

const LAUNCHES = 200;
const LIMIT_MS = 20;

const directory = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const health: Health = { allow: [], retries: 0, wait: 0 };
const log = {
  info: console.log,
  warn: console.warn,
  output: (): void => {},
  section: (): LogSection => ({ output(): void {}, close(): void {} }),
};
const options = { env: process.env, health, log, signal: new AbortController().signal };
const deviceSet = await openDeviceSet({ ...options, hardware: 'bench' });
const launcher = openLauncher({
  ...options,
  workspace: directory,
  deviceSet,
  journal: openJournal(join(directory, 'journal')),
});

const plain = {
  name: 'bench',
  cells: [],
  warmup: 0,
  repeats: 1,
  timeout: 60_000,
  settings: {},
  env: {},
  'host-bound': false,
};
const echo = `echo '{"latency_ms": 1}'`;
const ways: Record<string, Suite & { run: string }> = {
  'standard output': { ...plain, run: echo },
  PERF_OUTPUT: { ...plain, run: `${echo} > "$PERF_OUTPUT"` },
  'a glob in results': { ...plain, run: `${echo} > out.json`, results: ['*.json'] },
};

console.log(`Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}, median of ${LAUNCHES} launches`);
for (const [way, suite] of Object.entries(ways)) {
  const added: number[] = [];
  for (let index = 0; index < LAUNCHES; index++) {
    const first = performance.now();
    const env = { ...process.env, PERF_OUTPUT: 'bare.txt' };
    spawnSync('bash', ['-c', suite.run], { cwd: directory, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const second = performance.now();
    const outcome = await launcher.launch({ suite, params: {} }, { directory, commit: '' }, index);
    if ('failure' in outcome) throw new Error(outcome.failure.cause);
    added.push(performance.now() - second - (second - first));
  }
  console.log(`Results from ${way}: the runner adds ${median(added).toFixed(1)} ms`);
  if (median(added) > LIMIT_MS) process.exitCode = 1;
}
await launcher.close();
rmSync(directory, { recursive: true });
