import { existsSync, readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type * as z from 'zod';
import { decodeText } from '../formats/text.ts';
import { InputError } from '../model/errors.ts';
import type { Rename } from '../model/history.ts';
import { caseKey, DEFAULT_SUITE } from '../model/params.ts';
import { formerCases } from '../model/renames.ts';
import type { Config, Suite } from './config.ts';
import { MAX_CASES } from './matrix.ts';
import { parseValue, parseYaml } from './parse.ts';
import * as schema from './schema.ts';
import { duration, share, threshold } from './values.ts';

export const DEFAULT_CONFIG = '.github/perf-regression.yml';
const MAX_CONFIG_BYTES = 1024 * 1024;

const SUITE_INPUTS = ['run', 'matrix', 'results', 'warmup', 'repeats', 'timeout'] as const;
export const POLICY_INPUTS = ['threshold', 'rules', 'min-compared'] as const;
export const CONFIG_INPUTS = [
  ...SUITE_INPUTS,
  ...POLICY_INPUTS,
  'budget',
  'only',
  'build',
  'pairing',
  'bisect',
] as const;

/** Inputs of the action, or flags of the CLI, as typed. */
export type Overrides = { [Name in (typeof CONFIG_INPUTS)[number]]?: string | undefined };

export interface ConfigFile {
  /** Relative to the last of the folders that were searched. */
  path: string;
  text: string;
  /** Absolute. Undefined for a file that is not on this disk, such as the base's. */
  location?: string;
}

/** Where a config file may be, in the order of the search. */
export function configLocations(given: string | undefined, folders: readonly string[]): string[] {
  const names = given ? [given] : [DEFAULT_CONFIG, DEFAULT_CONFIG.replace(/yml$/, 'yaml')];
  return [...new Set(folders.flatMap((folder) => names.map((name) => resolve(folder, name))))];
}

/** Looks in each folder in turn. Only the default file may be absent. */
export function readConfigFile(given: string | undefined, folders: readonly string[]): ConfigFile | undefined {
  const found = configLocations(given, folders).find(existsSync);
  if (!found && !given) return undefined;
  if (!found) throw new InputError(`The config file ${given} does not exist in ${folders[0]}. Is it checked out?`);
  const path = relative(folders.at(-1) ?? '.', found);
  const stats = statSync(found);
  if (stats.isDirectory()) throw new InputError(`${path} is a folder. Name the config file in it.`);
  if (stats.size > MAX_CONFIG_BYTES) throw new InputError(`${path} is over the limit of 1 MiB for a config file.`);
  return { path, location: found, text: decodeText(readFileSync(found), path) };
}

function toSuite(name: string, { matrix, ...fields }: z.output<typeof schema.suite>): Suite {
  return { name, cells: [{}], ...matrix, ...fields };
}

function renamesOf({ name, cells, was }: Suite): Rename[] {
  return (was ? cells : []).flatMap((params) => {
    const to = { suite: name, params };
    return [
      ...formerCases(to, was).map((former) => ({ from: caseKey(former), to })),
      ...(was ?? [])
        .toReversed()
        .flatMap(({ benchmarks }) => (benchmarks ? { from: caseKey(to), to, benchmarks } : [])),
    ];
  });
}

function inputSuite(overrides: Overrides, label: (name: string) => string): Suite {
  const { run, matrix, results, warmup, repeats, timeout } = overrides;
  const parsed = matrix ? parseYaml(matrix, schema.suiteFields.matrix, label('matrix')) : undefined;
  if (!run && (!results || (parsed?.cells.length ?? 0) > 1)) {
    throw new InputError(`${label('run')} is missing: it is the command that measures each case.`);
  }
  const { data, error } = schema.suite.safeParse({
    run,
    results: results?.split(/\s*\n\s*/).filter(Boolean),
    warmup,
    repeats,
    timeout,
  });
  if (error)
    throw new InputError(error.issues.map(({ path, message }) => `${label(String(path[0]))}: ${message}`).join('\n'));
  return toSuite(DEFAULT_SUITE, { ...data, matrix: parsed });
}

/** The file overlaid with the overrides: values replace, rules append. `label` names an override in an error. */
export function parseConfig(
  file: ConfigFile | undefined,
  overrides: Overrides,
  label = (name: string): string => `input ${name}`,
): Config {
  const parsed = parseYaml(file?.text ?? '', schema.file, file?.path ?? '');
  const value = <T>(name: keyof Overrides, type: z.ZodType<T>): T | undefined =>
    overrides[name] === undefined ? undefined : parseValue(overrides[name], type, label(name));
  const list = <T>(name: keyof Overrides, type: z.ZodType<T[]>): T[] =>
    overrides[name] ? parseYaml(overrides[name], type, label(name)) : [];

  const suites = Object.entries(parsed.suites).map(([name, fields]) => toSuite(name, fields));
  const suiteInput = SUITE_INPUTS.find((name) => overrides[name]);
  if (suiteInput && suites.length > 0) {
    throw new InputError(
      `${label(suiteInput)} cannot stand beside the suites of ${file?.path}. Move it into a suite there.`,
    );
  }
  if (suiteInput) suites.push(inputSuite(overrides, label));
  const cases = suites.reduce((sum, suite) => sum + suite.cells.length, 0);
  if (cases > MAX_CASES) throw new InputError(`${file?.path}: ${cases} cases are more than the limit of ${MAX_CASES}.`);

  const build = overrides.build ?? parsed.build;
  return {
    policy: {
      threshold: value('threshold', threshold) ?? parsed.threshold,
      rules: [...parsed.rules, ...list('rules', schema.rules)],
      'min-compared': value('min-compared', share) ?? parsed['min-compared'],
      history: parsed.history,
      renames: suites.flatMap(renamesOf),
    },
    file: file?.location,
    suites,
    only: list('only', schema.only),
    budget: value('budget', duration) ?? parsed.budget,
    bisect: value('bisect', duration) ?? parsed.bisect,
    build,
    share: parsed.share,
    environment: parsed.environment,
    standalone: !suiteInput && build === parsed.build,
    overrides,
    pairing: value('pairing', schema.pairing) ?? parsed.pairing ?? (build ? 'auto' : 'never'),
    'max-pairs': parsed['max-pairs'],
    slurm: parsed.slurm === undefined ? undefined : { args: parsed.slurm, queueTimeout: parsed['queue-timeout'] },
    'probe-prefix': parsed['probe-prefix'],
    'lock-clocks': parsed['lock-clocks'],
    health: parsed.health,
  };
}
