import { relative, resolve } from 'node:path';
import { statOf } from '../checkout/files.ts';
import type { Suite } from '../config/config.ts';
import type { ParsedBenchmark } from '../formats/assemble.ts';
import { combineBenchmarks } from '../formats/combine.ts';
import { formatOf, MAX_RESULT_BYTES, type ReadOptions, readResults } from '../formats/read.ts';
import { InputError } from '../model/errors.ts';
import type { Failure } from '../model/failure.ts';
import { renamedBenchmark } from '../model/renames.ts';
import type { Benchmark, Launch } from '../model/run.ts';
import type { Case } from './case.ts';
import { type Written, watchFiles } from './changed-files.ts';
import { expand } from './environment.ts';
import { filesUnder, findFiles, type GlobScope, measureSizes } from './files.ts';
import { isOtherFile, otherKind } from './other-files.ts';
import { type Shell, start } from './process/command.ts';
import { openSpool } from './process/spool.ts';
import { readResultFile, tooLarge } from './results.ts';

const STDOUT = 'standard output';

/** What one file, or standard output, gave. */
export interface ResultSource {
  source: string;
  benchmarks: ParsedBenchmark[];
}

/** A suite, with what else decides how one launch's results are read. */
type Reading = Suite & Pick<ReadOptions, 'recorded' | 'partial'>;

export function readingOf({ suite, recorded, only }: Case): Reading {
  return { ...suite, recorded, partial: !!only };
}

/**
 * `interrupted`: the work was cut short, and whatever it started elsewhere may still be running.
 * `invalid`: the command ended well, and its result is wrong or unreadable.
 */
export type Collected = { sources: ResultSource[] } | { failure: Failure };

function quoted(globs: string[]): string {
  return globs.map((glob) => `\`${glob}\``).join(', ');
}

/** Reads the files, and passes over those that hold no results unless they are `named`. */
function readFiles(
  files: Written[],
  named: ReadonlySet<string | undefined>,
  { format, patterns, columns, recorded, partial: asked }: Reading,
  { cwd, env }: GlobScope,
): { sources: ResultSource[]; passedOver: Map<string, InputError> } {
  const scratch = env.PERF_OUTPUT_DIR;
  const passedOver = new Map<string, InputError>();
  const sources = files.flatMap(({ path, offset }) => {
    // The folder is gone by the time that anyone reads the message.
    const inScratch = scratch && path.startsWith(scratch) && `$PERF_OUTPUT_DIR${path.slice(scratch.length)}`;
    const source = path === env.PERF_OUTPUT ? '$PERF_OUTPUT' : inScratch || relative(cwd, path);
    const kind = !named.has(path) && otherKind(path);
    try {
      if (kind) throw new InputError(`${source} is ${kind}, and no other holds results.`);
      // One of several result files may hold nothing but a failure.
      const partial = asked || (files.length > 1 && /\.(jsonl?|[ct]sv|xml)$/i.test(path));
      return {
        source,
        benchmarks: readResultFile(path, { format, patterns, columns, recorded, partial, source, offset }),
      };
    } catch (error) {
      if (!(error instanceof InputError) || !(kind || (!named.has(path) && isOtherFile(path, error)))) throw error;
      passedOver.set(path, error);
      return [];
    }
  });
  return { sources, passedOver };
}

/** A glob that names a folder or ends in `*` may also match other files, as long as one of its files holds results. */
function readMatches(files: Written[], globs: string[], suite: Reading, scope: GlobScope): ResultSource[] {
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const isOpen = (glob: string): boolean =>
    glob.endsWith('*') || !!statOf(resolve(scope.cwd, expand(glob, scope.env)))?.isDirectory();
  const named = new Set(wanted.filter((glob) => !isOpen(glob)).flatMap((glob) => findFiles([glob], scope)));
  const { sources, passedOver } = readFiles(files, named, suite, scope);
  for (const glob of passedOver.size > 0 ? wanted : []) {
    const matches = new Set(findFiles([glob], scope));
    const errors = files.filter(({ path }) => matches.has(path)).map(({ path }) => passedOver.get(path));
    if (errors.length > 0 && errors.every(Boolean)) throw errors[0];
  }
  return sources;
}

/** Every glob must give a file, so that one result cannot stand in for another that is missing. */
function requireMatches(globs: string[], scope: GlobScope): void {
  const empty = globs.filter((glob) => !glob.startsWith('!') && findFiles([glob], scope).length === 0);
  if (empty.length > 0) throw new InputError(`no file matches ${quoted(empty)} in \`results\``);
}

/** The results of a suite that launches nothing. */
export function readExisting(suite: Reading, scope: GlobScope): ResultSource[] {
  const globs = suite.results ?? [];
  requireMatches(globs, scope);
  const files = findFiles(globs, scope).map((path) => ({ path, offset: 0 }));
  return readMatches(files, globs, suite, scope);
}

/** `namesOutput`: the command names `PERF_OUTPUT` or its folder, and wrote nothing there. */
function readOutput(suite: Reading, namesOutput: boolean, bytes: Buffer): ResultSource[] {
  const { format, patterns, sizes } = suite;
  const isOnlyLog = (): boolean => !format && !patterns && !formatOf(bytes, STDOUT);
  if (namesOutput && (bytes.length === 0 || isOnlyLog())) {
    throw new InputError(
      '`run` wrote nothing to `$PERF_OUTPUT` or its folder. A container or a compute node must see the workspace at the same path.',
    );
  }
  // The command may only build what `sizes` measures.
  if (sizes && isOnlyLog()) return [];
  if (bytes.length === 0) {
    throw new InputError(
      '`run` printed nothing on standard output. Print the results, write them to `$PERF_OUTPUT`, or set `results`.',
    );
  }
  return [{ source: STDOUT, benchmarks: readResults(bytes, { ...suite, source: STDOUT }) }];
}

/** Runs a suite's command once. The results are read by `read`, so that the devices are not watched meanwhile. */
export async function runCommand(
  suite: Reading,
  run: string,
  shell: Shell,
  until: AbortSignal,
): Promise<() => Collected> {
  const { results } = suite;
  const changes = watchFiles(() => (results ? findFiles(results, shell) : filesUnder(shell.env.PERF_OUTPUT_DIR ?? '')));
  const output = openSpool(MAX_RESULT_BYTES);
  const running = start(run, shell, results ? undefined : output.add);
  const exit = await running.wait(suite.timeout, until);
  await running.end();
  const { written, leftOver } = changes();

  const sources = (): ResultSource[] => {
    if (!results) {
      const sized = new Set(findFiles(Object.values(suite.sizes ?? {}), shell));
      const files = written.filter(({ path }) => !sized.has(path));
      const { sources, passedOver } = readFiles(files, new Set([shell.env.PERF_OUTPUT]), suite, shell);
      if (sources.length > 0) return sources;
      const [whyNot] = passedOver.values();
      const printed = output.take();
      if (!printed) throw tooLarge(STDOUT);
      if (whyNot && !suite.sizes && (printed.length === 0 || !(suite.patterns || formatOf(printed, STDOUT))))
        throw whyNot;
      return readOutput(suite, written.length === 0 && /\bPERF_OUTPUT/.test(run), printed);
    }
    for (const glob of results) {
      const matches = new Set(findFiles([glob], shell));
      const stale = leftOver.find((path) => matches.has(path));
      if (stale && !written.some(({ path }) => matches.has(path))) {
        throw new InputError(`${relative(shell.cwd, stale)} is left over from before: \`run\` did not write it`);
      }
    }
    requireMatches(results, shell);
    return readMatches(written, results, suite, shell);
  };
  return () => {
    const ended = exit && { failure: running.failure(exit.kind, `\`run\` ${exit.phrase}`) };
    try {
      if (ended && exit.code !== 1) return ended;
      const read = sources();
      // A test runner exits with 1 when a test fails, and its report has the others.
      const explained = read.some(({ benchmarks }) => benchmarks.some(({ test, failed }) => test && failed));
      return ended && !explained ? ended : { sources: read };
    } catch (error) {
      if (error instanceof InputError) return ended ?? { failure: running.failure('invalid', error.message) };
      throw error;
    } finally {
      output.close();
    }
  };
}

/** One launch's benchmarks, with the suite's sizes and settings. */
export function launchBenchmarks(sources: ResultSource[], suite: Reading, scope: GlobScope): Benchmark[] {
  const metrics = measureSizes(suite.sizes ?? {}, scope);
  const sizes = { source: '`sizes`', benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
  const benchmarks = combineBenchmarks(metrics.length > 0 ? [...sources, sizes] : sources, suite);
  if (benchmarks.length === 0) throw new InputError('the launch gave no results');
  const given = new Set(benchmarks.map(({ benchmark }) => benchmark));
  return benchmarks.map((each) => {
    // The base commit still gives a renamed benchmark its former name.
    const today = (suite.was ?? []).reduceRight((name, was) => renamedBenchmark(name, was.benchmarks), each.benchmark);
    return {
      ...each,
      benchmark: given.has(today) ? each.benchmark : today,
      settings: { ...each.settings, ...suite.settings },
    };
  });
}

/** Holds the commits that the results report against the one that was launched. */
export function checkCommit(sources: ResultSource[], launched: string): Pick<Launch, 'verified' | 'reportedCommit'> {
  const reported = sources.flatMap(({ benchmarks }) => benchmarks.flatMap(({ commit }) => commit ?? []));
  const other = reported.find((commit) => !launched.startsWith(commit));
  return {
    ...(reported.some((commit) => launched.startsWith(commit)) && { verified: true }),
    ...(other && { reportedCommit: other }),
  };
}
