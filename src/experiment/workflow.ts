import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { textOf } from '../checkout/files.ts';

/** Both sides run in the head's job, so they get its variables and its container, whatever the base's workflow said. */

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** The `env` and `container` at any depth, and the lines of steps that export a variable. */
function settingsIn(node: unknown): unknown[] {
  if (typeof node === 'string') return node.split('\n').filter((line) => /\bGITHUB_(ENV|PATH)\b/.test(line));
  return Object.entries(node ?? {}).flatMap(([key, value]) =>
    key === 'env' || key === 'container' ? [value] : settingsIn(value),
  );
}

/** Empty where the file has no such job. */
export function jobSettings(workflow: string, job: string): unknown[] {
  const document = parseDocument(workflow);
  const { env, jobs } = (document.errors.length === 0 && document.toJS()) || {};
  return jobs?.[job] ? settingsIn([{ env }, jobs[job]]).filter(Boolean) : [];
}

/** Whether two checkouts give the job with this id other settings. `differences` are the paths in which they differ. */
export function editsJob(base: string, head: string, differences: readonly string[], job: string): boolean {
  const inCheckout = (top: string, path: string): unknown[] => jobSettings(textOf(join(top, path)), job);
  return differences.some(
    (path) => WORKFLOW.test(path) && !isDeepStrictEqual(inCheckout(base, path), inCheckout(head, path)),
  );
}
