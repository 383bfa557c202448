import { createHash } from 'node:crypto';
import type { Suite } from '../config/config.ts';

/** The keys of a suite that decide what is measured, or how it is read. */
export const WORKLOAD = [
  'run',
  'results',
  'format',
  'patterns',
  'columns',
  'sizes',
  'env',
  'setup',
  'before-each',
  'teardown',
  'server',
  'client',
  'host-bound',
] as const;

/** Changes with any edit to what a suite runs. */
export function workloadHash(suite: Suite, build: string | undefined): string {
  const text = JSON.stringify([build, suite.settings, ...WORKLOAD.map((key) => suite[key])]);
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}
