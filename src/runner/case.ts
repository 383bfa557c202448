import { createHash } from 'node:crypto';
import type { Suite } from '../config/config.ts';
import { caseKey, matrixVariable, type Params } from '../model/params.ts';
import { formerCases } from '../model/renames.ts';
import type { Caveat } from '../model/run.ts';
import type { RecordedSeries } from '../model/series.ts';
import { quote } from '../model/text.ts';
import { shapesLoad } from './client/load.ts';
import type { SearchHints } from './client/max-rate.ts';

/** One cell of a suite's matrix. */
export interface Case {
  suite: Suite;
  params: Params;
  /** The series of its baseline, whose names its results keep. */
  recorded?: readonly RecordedSeries[] | undefined;
  /** Set when a launch needs only some benchmarks: their lines in `PERF_BENCHMARKS`. */
  only?: readonly string[] | undefined;
  /** The head's case, where this is the base's. Both get the same seeds. */
  seededAs?: Case | undefined;
  /** The head's working directory. Both sides take `prompts` from it, so that they get the same requests. */
  workspace?: string;
  search?: SearchHints;
  /** The other side's prompts are in the server's prefix cache, so it sends other words of the same length. */
  ownText?: boolean;
}

function pick(params: Params, keep: (axis: string) => boolean): Params {
  return Object.fromEntries(Object.entries(params).filter(([axis]) => keep(axis)));
}

function named(axis: string, ...commands: (string | undefined)[]): boolean {
  const variable = new RegExp(`\\b${matrixVariable(axis)}\\b`);
  return commands.some((command) => variable.test(command ?? ''));
}

/** The parameters that `setup` and `teardown` see: those that they name. */
export function setupParams({ suite, params }: Case): Params {
  return pick(params, (axis) => named(axis, suite.setup, suite.teardown));
}

/** The parameters that the server sees. It sees no others, so a start can never be shared by mistake. */
export function serverParams({ suite, params }: Case): Params {
  const inServer = (axis: string): boolean => named(axis, suite.server?.run, suite.server?.ready, suite.server?.stop);
  // A script may read any variable, so only the axes that are known to shape the load are left out.
  const { client } = suite;
  if (client) return pick(params, (axis) => inServer(axis) || !shapesLoad(axis, client));
  return pick(params, Object.keys(params).some(inServer) ? inServer : (axis) => !named(axis, suite.run));
}

/** Whether the cases along an axis all load one server that is not started here. */
export function sharesRunningServer({ suite }: Case, axis: string): boolean {
  return !suite.server && !(suite.setup && suite.teardown) && !named(axis, suite.client?.url);
}

const ADVICE_BY_NAME: [RegExp, string][] = [
  [/(^|_)(RATE|QPS|RPS)(_|$)/, 'rate: $'],
  [/PREFIX_(LEN|TOKENS)|PREFIX$/, 'prefix: $'],
];

/** The axes of a suite with the built-in client that nothing is known to use. Their cases would all measure the same. */
export function ignoredAxes(suite: Suite): Caveat[] {
  const { client, server, setup, teardown } = suite;
  if (!client) return [];
  const commands = [server?.run, server?.ready, server?.stop, setup, suite['before-each'], teardown, client.url];
  const texts = [...commands, ...Object.values(suite.sizes ?? {})];
  return [...new Set(suite.cells.flatMap(Object.keys))]
    .filter((axis) => axis !== 'model' && !shapesLoad(axis, client) && !named(axis, ...texts))
    .map((axis) => {
      const variable = matrixVariable(axis);
      const field = ADVICE_BY_NAME.find(([name]) => name.test(variable))?.[1];
      const advice = field
        ? `To use it, add ${quote(field + variable)} to \`client\`.`
        : `Use ${quote(`$${variable}`)} in \`client\` or in a command. If a script reads it, name it there in a comment.`;
      const text = `The built-in client ignores the axis ${quote(axis)} of the suite ${quote(suite.name)}, and no command names it. ${advice}`;
      return { level: 'warning', text };
    });
}

/** Equal for cases that share one server start, or one `setup` that depends on the matrix. */
export function serverKey(item: Case): string | undefined {
  const params = setupParams(item);
  if (!item.suite.server && Object.keys(params).length === 0) return undefined;
  return caseKey({ suite: item.suite.name, params: { ...params, ...(item.suite.server && serverParams(item)) } });
}

/** 31 bits, from nothing that differs between main and a pull request. A case that is renamed keeps its seeds. */
export function seedOf(item: Case, index: number, retry: number): number {
  const { suite, params } = item.seededAs ?? item;
  const today = { suite: suite.name, params };
  const text = `${caseKey(formerCases(today, suite.was).at(-1) ?? today)}\0${index}\0${retry}`;
  return createHash('sha256').update(text).digest().readUInt32BE() >>> 1;
}
