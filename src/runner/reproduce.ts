import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Config } from '../config/config.ts';
import { DEFAULT_CONFIG } from '../config/load.ts';
import type { CaseResult } from '../model/run.ts';
import { literalGlob } from '../model/selector.ts';
import { type Case, seedOf } from './case.ts';
import { matrixEnv, shellWord } from './environment.ts';

/** Where a command is typed, and what it needs besides the case. */
export interface Place {
  /** The working directory, from the root of the clone. Empty for the root. */
  folder: string;
  /** The config file, from the working directory. */
  config: string | undefined;
  build: string | undefined;
}

/** The workspace comes first, since the nearest `.git` may be a submodule's. A checkout can also come without git. */
function cloneRoot(directory: string, workspace: string | undefined): string {
  const above = (folder: string): string[] => [folder, ...(dirname(folder) === folder ? [] : above(dirname(folder)))];
  const folders = above(resolve(directory));
  const holder = folders.find((folder) => folder === workspace);
  return [holder, ...folders].find((folder) => folder && existsSync(join(folder, '.git'))) ?? holder ?? directory;
}

export function placeOf({ file, build }: Config, directory: string, env: NodeJS.ProcessEnv): Place {
  const folder = relative(cloneRoot(directory, env.GITHUB_WORKSPACE), directory);
  return { folder, config: file && relative(directory, file), build };
}

const bash = (command: string): string => `bash -eo pipefail -c ${shellWord(command.trim())}`;

/** Only the CLI can give load, and start, await and stop a server. */
function throughCli(
  { suite, params }: Pick<CaseResult, 'suite' | 'params'>,
  { config }: Place,
  command = 'run',
): string[] {
  const file = config && config !== DEFAULT_CONFIG ? ` --config ${shellWord(config)}` : '';
  const only = JSON.stringify({ suite, where: params }, (_, value) =>
    typeof value === 'string' ? literalGlob(value) : value,
  );
  return [`perf-regression ${command}${file} --only ${shellWord(only)}`];
}

/** A script may read any variable, so all are set, whether or not the command names them. */
function inShell(item: Case, hide: (text: string) => string): string[] {
  const { suite, params } = item;
  const seed = seedOf(item, suite.warmup, 0);
  const variables = { ...suite.env, ...matrixEnv(params), PERF_SEED: seed, PERF_PORT: 8000, PERF_ID: 'perf-local' };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  // A secret is left to the reader's own environment. A shell cannot export a name such as `a-b`.
  const exported = settings.filter((setting) => hide(setting) === setting && /^[a-z_]\w*=/i.test(setting));
  const commands = [suite.setup, suite['before-each'], suite.run].filter((command) => command !== undefined);
  const devices = commands.join().includes('PERF_DEVICES') ? ` PERF_DEVICES="\${CUDA_VISIBLE_DEVICES:-0}"` : '';
  const all = commands.join().includes('PERF_BENCHMARKS') ? ' PERF_BENCHMARKS=/dev/null' : '';
  return [
    // In the working directory, as in a launch, so that containers and compute nodes see it.
    'PERF_OUTPUT_DIR="$(mktemp -d "$PWD/perf-XXXXXX")"',
    `export PERF_OUTPUT_DIR PERF_OUTPUT="$PERF_OUTPUT_DIR/output.json" ${exported.map(shellWord).join(' ')}${devices}${all}`,
    ...(suite.teardown ? [`trap ${shellWord(bash(suite.teardown))} EXIT`] : []),
    ...commands.map(bash),
    'find "$PERF_OUTPUT_DIR" -type f -exec cat {} +',
  ];
}

/**
 * A shell command that builds and launches the case, when pasted at the root of a clean clone. It changes nothing in the
 * reader's shell. Empty for a suite that is only read.
 */
export function commandLine(item: Case, place: Place, hide: (text: string) => string): string {
  const { run, client, server } = item.suite;
  if (!run && !client) return '';
  const { folder, build } = place;
  const viaCli = client ?? server;
  const steps = [
    ...(folder ? [`cd ${shellWord(`./${folder}`)}`] : []),
    ...(!viaCli || build ? ['export PERF_COMMIT="$(git rev-parse HEAD)"'] : []),
    ...(build ? [bash(build)] : []),
    ...(viaCli ? throughCli({ ...item, suite: item.suite.name }, place) : inShell(item, hide)),
  ];
  return hide(steps.length > 1 ? `(${steps.join(' && ')})` : steps.join(''));
}

/** A shell line that gives one case to a command of the CLI. */
export function cliLine(command: string, result: Pick<CaseResult, 'suite' | 'params'>, place: Place): string {
  const [line = ''] = throughCli(result, place, command);
  return place.folder ? `(cd ${shellWord(`./${place.folder}`)} && ${line})` : line;
}

/** A shell line that pairs the case again: the reader's working tree against `base`, or along the case's axis. */
export function abCommandLine(result: CaseResult, place: Place, base: string): string {
  return cliLine(`ab ${result.axis ? `--axis ${shellWord(result.axis.name)}` : base.slice(0, 12)}`, result, place);
}
