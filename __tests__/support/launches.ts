import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { project, ROOT } from './cli.ts';

export const RESULT = `echo '{"latency_ms": 10}'`;
export const RUN = ['run', '--config', 'perf.yml', '--store', 'store'];

/** A project with these suites, in which `measure` runs the CLI and gives its report's rows. */
export function withSuites(suites, files = {}, config = {}) {
  const folder = project({ 'perf.yml': { suites, ...config }, ...files });
  const args = [...RUN, '--hardware', 'test'];
  return {
    ...folder,
    args,
    lines: (name) => (existsSync(folder.path(name)) ? folder.read(name).split('\n').filter(Boolean) : []),
    async measure(more = [], env = {}) {
      const result = await folder.json([...args, ...more], env);
      expect(result.json, result.stderr).toBeDefined();
      return { ...result, rows: result.json.rows };
    },
  };
}

/** The rows of one suite, measured once. */
export async function rowsOf(suite, files = {}) {
  return (await withSuites({ one: suite }, files).measure()).rows;
}

/** Why the one case of a suite failed. */
export async function failureOf(suite, files = {}) {
  const rows = await rowsOf(suite, files);
  expect(rows.map((row) => row.status)).toEqual(['failed']);
  return rows[0].reason;
}

export function valuesOf(rows) {
  return Object.fromEntries(rows.map((row) => [row.metric, row.current ?? row.reason]));
}

/** Those of the processes that still run. A zombie does not. */
export function survivors(pids) {
  expect(pids).not.toEqual([]);
  return pids.filter((pid) => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString()));
}

export function eventually(check) {
  return vi.waitFor(check, { timeout: 60_000, interval: 25 });
}

export const SERVE = `"${process.execPath}" "${ROOT}/__tests__/support/openai-server.mjs"`;
export const SERVER = { run: SERVE, ready: 'http://127.0.0.1:$PERF_PORT/health' };
