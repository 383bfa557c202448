import { relative } from 'node:path';
import type { Suite } from '../config/config.ts';
import { combineBenchmarks } from '../formats/combine.ts';
import { MAX_RESULT_BYTES, readResults } from '../formats/read.ts';
import { InputError } from '../model/errors.ts';
import type { Benchmark } from '../model/run.ts';
import { filesUnder, findFiles, measureSizes, type Place } from './files.ts';
import { type Shell, start } from './process.ts';
import { readResultFile, tooLarge } from './results.ts';
import { type Written, watchFiles } from './written.ts';

const STDOUT = 'standard output';

/** What one file, or standard output, gave. */
export interface Part {
  source: string;
  benchmarks: Benchmark[];
}

/** `interrupted`: the work was cut short, and whatever it started elsewhere may still be running. */
export type Measured = { parts: Part[] } | { failure: string; interrupted?: boolean };

function quoted(globs: string[]): string {
  return globs.map((glob) => `\`${glob}\``).join(', ');
}

function readFiles(files: Written[], { format, patterns }: Suite, { cwd, env }: Place): Part[] {
  const scratch = env.PERF_OUTPUT_DIR;
  return files.map(({ path, offset }) => {
    // The folder is gone by the time that anyone reads the message.
    const inScratch = scratch && path.startsWith(scratch) && `$PERF_OUTPUT_DIR${path.slice(scratch.length)}`;
    const source = path === env.PERF_OUTPUT ? '$PERF_OUTPUT' : inScratch || relative(cwd, path);
    return { source, benchmarks: readResultFile(path, { format, patterns, source, offset }) };
  });
}

/** Every glob must give a file, so that one result cannot stand in for another that is missing. */
function requireMatches(globs: string[], place: Place): void {
  const empty = globs.filter((glob) => !glob.startsWith('!') && findFiles([glob], place).length === 0);
  if (empty.length > 0) throw new InputError(`no file matches ${quoted(empty)} in \`results\``);
}

/** The results of a suite that launches nothing. */
export function readExisting(suite: Suite, place: Place): Part[] {
  const globs = suite.results ?? [];
  requireMatches(globs, place);
  const files = findFiles(globs, place).map((path) => ({ path, offset: 0 }));
  return readFiles(files, suite, place);
}

/** Keeps standard output until it is too large to be results. */
function captureOutput(): { add(bytes: Buffer): void; take(): Buffer } {
  let chunks: Buffer[] = [];
  let size = 0;
  return {
    add(bytes): void {
      size += bytes.length;
      if (size <= MAX_RESULT_BYTES) chunks.push(bytes);
      else chunks = [];
    },
    take(): Buffer {
      if (size > MAX_RESULT_BYTES) throw tooLarge(STDOUT);
      return Buffer.concat(chunks.splice(0));
    },
  };
}

function readOutput(suite: Suite, run: string, bytes: Buffer): Part[] {
  const { format, patterns } = suite;
  const promised = /\bPERF_OUTPUT/.test(run);
  // A command that only builds what `sizes` weighs prints a log, not results.
  if (suite.sizes && !format && !patterns && !promised && bytes.length === 0) return [];
  if (bytes.length === 0) {
    throw new InputError(
      promised
        ? '`run` wrote nothing to `$PERF_OUTPUT` or its folder. A container or a compute node must see the workspace at the same path.'
        : '`run` printed nothing on standard output. Print the results, write them to `$PERF_OUTPUT`, or set `results`.',
    );
  }
  return [{ source: STDOUT, benchmarks: readResults(bytes, { source: STDOUT, format, patterns }) }];
}

/** Runs a suite's command once. The results are read by `read`, so that the devices are not watched meanwhile. */
export async function runCommand(suite: Suite, run: string, shell: Shell, until: AbortSignal): Promise<() => Measured> {
  const { results } = suite;
  const changes = watchFiles(() => (results ? findFiles(results, shell) : filesUnder(shell.env.PERF_OUTPUT_DIR ?? '')));
  const output = captureOutput();
  const running = start(run, shell, results ? undefined : output.add);
  const fault = await running.wait(suite.timeout, until);
  await running.end();
  const { written, leftOver } = changes();

  const parts = (): Part[] => {
    if (!results && written.length === 0) return readOutput(suite, run, output.take());
    for (const glob of results ?? []) {
      const matches = new Set(findFiles([glob], shell));
      const stale = leftOver.find((path) => matches.has(path));
      if (stale && !written.some(({ path }) => matches.has(path))) {
        throw new InputError(`${relative(shell.cwd, stale)} is left over from before: \`run\` did not write it`);
      }
    }
    requireMatches(results ?? [], shell);
    return readFiles(written, suite, shell);
  };
  return () => {
    if (fault) return { failure: running.explain(`\`run\` ${fault.phrase}`), interrupted: fault.interrupted };
    try {
      return { parts: parts() };
    } catch (error) {
      if (error instanceof InputError) return { failure: running.explain(error.message) };
      throw error;
    }
  };
}

/** One launch's benchmarks, with the suite's sizes and settings. */
export function assemble(parts: Part[], suite: Suite, place: Place): Benchmark[] {
  const metrics = measureSizes(suite.sizes ?? {}, place);
  const sizes = { source: '`sizes`', benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
  const benchmarks = combineBenchmarks(metrics.length > 0 ? [...parts, sizes] : parts);
  if (benchmarks.length === 0) throw new InputError('the launch gave no results');
  return benchmarks.map((each) => ({ ...each, settings: { ...each.settings, ...suite.settings } }));
}
