import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
export const DATA = resolve(ROOT, process.env.PERF_SHARED ?? '../shared', 'accuracy');
export const SKIPPED = `Skipped: the real histories are not at ${DATA}. Set PERF_SHARED to the folder that holds accuracy/.`;
