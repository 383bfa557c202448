import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { gitLookUp } from '../checkout/git.ts';
import { DEFAULT_CONFIG } from '../config/load.ts';
import { formatOf } from '../formats/read.ts';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { count } from '../model/numbers.ts';
import type { Benchmark } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { readWithGuesses } from '../runner/results.ts';
import { suggestBuild } from './build.ts';
import { ENGINES, type EngineName } from './engines.ts';
import { pytestSuite } from './pytest.ts';
import {
  columnsBlock,
  configText,
  pytestConfigText,
  serverConfigText,
  type Undirected,
  workflowText,
} from './templates.ts';

const WORKFLOW = '.github/workflows/perf-regression.yml';
const FILES = [WORKFLOW, DEFAULT_CONFIG];

export interface Written {
  files: string[];
  notes: string[];
}

export interface InitOptions {
  /** A result file of the project's benchmark. */
  sample: string;
  /** The repository's root. A relative `sample` starts here. */
  directory: string;
  /** The benchmark command. Without it, the config only reads the sample's path. */
  run?: string | undefined;
  force?: boolean | undefined;
}

/** The remote's default branch, else a usual name that exists here, else the branch that is checked out. */
function defaultBranch(directory: string): string {
  const git = (...args: string[]): string => gitLookUp(directory, ...args);
  return (
    git('symbolic-ref', '--short', 'refs/remotes/origin/HEAD').replace(/^origin\//, '') ||
    git('for-each-ref', '--count=1', '--format=%(refname:short)', 'refs/heads/main', 'refs/heads/master') ||
    git('branch', '--show-current') ||
    'main'
  );
}

/** What a rule must select to give a direction. It names the benchmark where the metric has one in others. */
function undirectedOf(benchmarks: Benchmark[], gated: string[]): Undirected[] {
  const found = benchmarks.flatMap(({ benchmark, metrics }) =>
    metrics
      .filter(({ better, info }) => !better && !info)
      .map(({ metric }) => (benchmark && gated.includes(metric) ? { benchmark, metric } : { metric })),
  );
  return [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
}

/** A command that does not name the file, or only reads it, writes to $PERF_OUTPUT or prints. */
function writesFile(command: string, path: string): boolean {
  const at = command.lastIndexOf(path.split('/').at(-1) ?? path);
  return at >= 0 && !command.includes('PERF_OUTPUT') && !/(\bcat |<)[^>|;&]*$/.test(command.slice(0, at));
}

function write(directory: string, name: string, text: string): void {
  try {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    throw new InputError(`${name} cannot be written: ${messageOf(error)}`);
  }
}

function requireFree(directory: string, force: boolean | undefined): void {
  const taken = [...FILES, DEFAULT_CONFIG.replace(/yml$/, 'yaml')].find((name) => existsSync(join(directory, name)));
  if (taken && !force)
    throw new InputError(`${taken} already exists, so nothing was written. Add --force to replace it.`);
}

const runnerNote = (branch: string): string =>
  `In the workflow, set the job \`measure\` to run on your benchmark machine, and make \`report\` the required check. Baselines are recorded on pushes to ${branch}.`;

/** Writes a first workflow and config. Nothing is written unless the sample reads and both files are free. */
export function init({ sample, directory, run: command, force }: InitOptions): Written {
  const path = resolve(directory, sample);
  let guessed = false;
  const benchmarks = readWithGuesses(path, { source: sample }, () => {
    guessed = true;
  });
  const format = formatOf(readFileSync(path), sample);
  requireFree(directory, force);

  const metrics = benchmarks.flatMap((benchmark) => benchmark.metrics);
  const gated = [...new Set(metrics.filter(({ better, info }) => better && !info).map(({ metric }) => metric))];
  const undirected = undirectedOf(benchmarks, gated);

  const run = command?.trim() || undefined;
  const local = relative(directory, path);
  const outside = local.split(sep)[0] === '..' || isAbsolute(local);
  const results = (outside ? path : local).replaceAll(sep, '/');
  const readsSample = !run || writesFile(run, results);
  const branch = defaultBranch(directory);
  const build = suggestBuild((name) => existsSync(join(directory, name)), run);
  const suite = { run, results, readsSample, build, suggestion: format?.command, columns: columnsBlock(benchmarks) };
  const advice = run
    ? "Install and build here, and give the same command as the config's `build`."
    : `Write ${results} here, or give the suite in the config a \`run\`.`;
  write(directory, WORKFLOW, workflowText(branch, build?.certain ? { build: build.lines } : { advice }));
  write(directory, DEFAULT_CONFIG, configText(suite, gated, undirected));

  const notes = [
    `${sample} reads as ${format?.name}: ${count(benchmarks.length, 'benchmark')}, gated on ${listSome(gated.map(quote), 6) || 'nothing yet'}.`,
    guessed && "The names of some columns do not say whether they are set or measured. Check the config's `columns`.",
    undirected.length > 0 &&
      `No direction is known for ${listSome(undirected.map(({ benchmark, metric }) => quote(benchmark ?? metric)))}. Set \`better\` in the config's rules.`,
    !run &&
      `Nothing is measured yet: the config only reads ${results}. Give the suite a \`run\`, or write that file in an earlier step.`,
    readsSample && outside && `${results} is outside the repository, so a CI runner may not have it.`,
    run &&
      !readsSample &&
      !run.includes('PERF_OUTPUT') &&
      `Results are read from what the command prints. If it writes ${results} instead, set \`results\` to that.`,
    runnerNote(branch),
    'Try it here with `perf-regression run`.',
  ];
  return { files: FILES, notes: notes.filter((note) => typeof note === 'string') };
}

/** Writes a workflow, and a config that gates what a project's tests record. Undefined if it has no pytest suite. */
export function initPytest({ directory, force }: Pick<InitOptions, 'directory' | 'force'>): Written | undefined {
  const suite = pytestSuite(directory);
  if (!suite) return undefined;
  requireFree(directory, force);
  const branch = defaultBranch(directory);
  write(directory, WORKFLOW, workflowText(branch, suite));
  write(directory, DEFAULT_CONFIG, pytestConfigText(suite));

  const example = '`record_property("ttft_ms", ttft)`';
  const notes = [
    suite.records
      ? 'This is a pytest project. Each test that calls `record_property` with a number is a benchmark.'
      : `This is a pytest project, but no test records a figure yet. Call ${example} in each one that measures something.`,
    runnerNote(branch),
    "To try it here, run the config's `build`, then `perf-regression run`.",
  ];
  return { files: FILES, notes };
}

export interface ServerOptions extends Pick<InitOptions, 'directory' | 'force'> {
  server: EngineName;
  /** A name on Hugging Face, or a path. */
  model?: string | undefined;
}

/** Writes a workflow, and a config that serves a model and measures it with the built-in client. */
export function initServer({ server, model: given, directory, force }: ServerOptions): Written {
  const engine = ENGINES[server];
  const named = given?.trim() || engine.model;
  if (!named) throw new InputError(`${server} serves a GGUF file. Name one, as in --model /models/llama.gguf.`);
  requireFree(directory, force);

  const has = (path: string): boolean => existsSync(resolve(directory, path));
  // The checkout of another commit, or on another machine, has only what git tracks.
  const untracked = has(named) && !gitLookUp(directory, 'ls-files', '--', named);
  const model = untracked ? resolve(directory, named) : named;
  const recipe = engine.recipe(has);
  const branch = defaultBranch(directory);
  write(directory, WORKFLOW, workflowText(branch, recipe));
  write(directory, DEFAULT_CONFIG, serverConfigText(engine, recipe, model));

  const notes = [
    `The suite serves ${model} with ${server}, at a concurrency of ${engine.concurrency.join(' and ')}.`,
    ...(untracked || (!engine.model && !has(named)) ? [`The runner must have ${model}.`] : []),
    runnerNote(branch),
    "See what would run with `perf-regression run --dry-run`. To try it here, run the config's `build`, then `perf-regression run`.",
  ];
  return { files: FILES, notes };
}
