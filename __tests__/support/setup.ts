import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives one run of the suite a folder for code-cache.cjs, which keeps its files beside itself. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'perf-code-cache-'));
  copyFileSync(join(import.meta.dirname, 'code-cache.cjs'), join(folder, 'code-cache.cjs'));
  process.env.CODE_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
