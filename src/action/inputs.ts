import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type * as z from 'zod';
import { FAIL_ON, type FailOn } from '../compare/verdict.ts';
import { CONFIG_INPUTS, type Overrides } from '../config/load.ts';
import { parseValue } from '../config/parse.ts';
import { oneOf, typed, whole } from '../config/values.ts';
import { InputError } from '../model/errors.ts';
import type { Shard } from '../pipeline/plan.ts';

export interface Inputs {
  overrides: Overrides;
  config: string | undefined;
  against: string | undefined;
  failOn: FailOn;
  comment: 'always' | 'changes' | 'never';
  alerts: 'pr' | 'issue' | 'never';
  name: string;
  baselineBranches: string[];
  hardware: string | undefined;
  devices: string | undefined;
  mode: 'all' | 'plan' | 'measure' | 'report';
  shard: Shard | undefined;
  expect: Omit<Shard, 'index'>[];
  acceptLabel: string;
  token: string;
  /** Absolute. */
  directory: string;
  retentionDays: number | undefined;
}

/** A workflow's matrix has at most this many jobs. */
const MAX_SHARDS = 256;

function readPool(text: string): Omit<Shard, 'index'> | undefined {
  const [, pool = '', count] = /^(?:([\w.-]+)\s*:\s*)?(\d+)$/.exec(text) ?? [];
  return Number(count) >= 1 && Number(count) <= MAX_SHARDS ? { pool, count: Number(count) } : undefined;
}

const shard = typed('a share such as 2/4 or h100:2/4, counted from 1', (text): Shard | undefined => {
  const [, pool = '', index, count] = /^(.*:)?\s*(\d+)\s*\/\s*(\d+)$/.exec(text) ?? [];
  const whole = readPool(`${pool}${count}`);
  return whole && Number(index) >= 1 && Number(index) <= whole.count ? { ...whole, index: Number(index) } : undefined;
});

/** Separated by commas or lines, and perhaps written as a YAML list. */
function items(text: string): string[] {
  return text
    .replace(/^\[(.*)\]$/s, '$1')
    .split(/[,\n]/)
    .map((item) =>
      item
        .trim()
        .replace(/^- +/, '')
        .replace(/^(['"])(.*)\1$/, '$2'),
    )
    .filter(Boolean);
}

const expect = typed('counts of shards such as 4, or h100:4, a100:2', (text) => {
  const pools = items(text).map(readPool);
  return pools.every((pool) => pool !== undefined) ? pools : undefined;
});

/** `get` gives an input's trimmed text, which is empty when it is not set. */
export function readInputs(get: (name: string) => string, workspace: string): Inputs {
  const text = (name: string): string | undefined => get(name) || undefined;
  const value = <T>(name: string, schema: z.ZodType<T>): T | undefined =>
    get(name) ? parseValue(get(name), schema, `input ${name}`) : undefined;
  const inputs: Inputs = {
    overrides: Object.fromEntries(CONFIG_INPUTS.filter(get).map((name) => [name, get(name)])),
    config: text('config'),
    against: text('against'),
    failOn: value('fail-on', oneOf(FAIL_ON)) ?? 'regression',
    comment: value('comment', oneOf(['always', 'changes', 'never'])) ?? 'always',
    alerts: value('alerts', oneOf(['pr', 'issue', 'never'])) ?? 'pr',
    name: get('name'),
    baselineBranches: items(get('baseline-branches')),
    hardware: text('hardware'),
    devices: text('devices'),
    mode: value('mode', oneOf(['all', 'plan', 'measure', 'report'])) ?? 'all',
    shard: value('shard', shard),
    expect: value('expect', expect) ?? [],
    acceptLabel: text('accept-label') ?? 'perf-accepted',
    token: get('github-token'),
    directory: resolve(workspace, get('working-directory')),
    retentionDays: value('retention-days', whole(0, 400)),
  };
  if (!inputs.token) throw new InputError("input github-token is empty. Leave it out to use the workflow's own token.");
  if (inputs.shard && inputs.mode !== 'measure')
    throw new InputError('input shard needs `mode: measure`, and a job with `mode: report`.');
  if (inputs.expect.length > 0 && inputs.mode !== 'report') throw new InputError('input expect needs `mode: report`.');
  if (!existsSync(inputs.directory))
    throw new InputError(`input working-directory: ${inputs.directory} does not exist.`);
  return inputs;
}
