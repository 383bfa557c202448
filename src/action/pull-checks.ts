import type { Failure } from '../compare/report.ts';
import { DEFAULT_CONFIG, parseConfig } from '../config/load.ts';
import { decodeText } from '../formats/text.ts';
import type { PullRequest } from '../github/event.ts';
import { fileAt } from '../github/pulls.ts';
import { messageOf } from '../model/errors.ts';
import { isFinding, type Row, rowKeyOnHardware } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { benchmarkEdits, configEdits } from '../warnings/config-diff.ts';
import type { Context } from './context.ts';
import type { Measured } from './measure.ts';

/** Checks that a PR's verdict means what it seems to. */

/**
 * A `name` has one comment and one set of results, which a label replays. If two jobs of a run shared it, the green of
 * the later would hide the red of the earlier.
 */
export async function checkUniqueName(
  { job, results, log }: Context,
  pull: PullRequest,
  { commit, rows }: { commit: string; rows: readonly Row[] },
): Promise<Failure[]> {
  if (!job.hasArtifacts) return [];
  const other = await results.own(pull).catch((error) => {
    log.info(`Could not tell whether another job of this run has the same \`name\`: ${messageOf(error)}`);
  });
  if (other?.attempt !== job.attempt || other.report.commit !== commit) return [];
  if (other.report.rows.map(rowKeyOnHardware).join() === rows.map(rowKeyOnHardware).join()) return [];
  const reason =
    'another job of this run has reported under the same `name`, and only one report can be kept. Give each job its own `name`, or join them with `mode: measure` and `mode: report`.';
  return [{ what: 'name', reason }];
}

/** Where a PR's config asks less than its base's. */
export async function checkConfigEdits(
  { api, inputs }: Context,
  { access: { target }, file, run }: Measured,
  rows: readonly Row[],
): Promise<Caveat[]> {
  const path = file?.path ?? DEFAULT_CONFIG;
  // When no shard reported, a job with no checkout has not seen the PR's config.
  if (path.startsWith('..') || (!file && run.declared.length === 0)) return [];
  try {
    const bytes = await fileAt(api, path, await target.base());
    const text = bytes ? decodeText(bytes, path) : '';
    if (text === (file?.text ?? '')) return [];
    const { threshold, rules, 'min-compared': minCompared } = inputs.overrides;
    const overrides = { threshold, rules, 'min-compared': minCompared };
    const edits = configEdits(parseConfig({ path, text }, overrides), parseConfig(file, overrides), rows);
    // A file that GitHub has at neither commit is not the PR's: an earlier step wrote it.
    return bytes || edits.length === 0 || (await fileAt(api, path, target.commit)) ? edits : [];
  } catch (error) {
    return [{ level: 'warning', text: `Could not tell whether this PR edits the config: ${messageOf(error)}` }];
  }
}

/** Where a PR edits a file that its benchmark commands name. */
export async function checkBenchmarkEdits(
  { changedFiles }: Context,
  { run }: Measured,
  pull: PullRequest,
): Promise<Caveat[]> {
  if (!run.namedFiles?.length) return [];
  try {
    return benchmarkEdits(run.namedFiles, await changedFiles(pull));
  } catch (error) {
    return [{ level: 'warning', text: `Could not tell whether this PR edits the benchmark: ${messageOf(error)}` }];
  }
}

/** The history is another branch's, so it holds the changes of the PR's base against the PR. Pairs do not. */
export function checkStacked({ access: { target } }: Measured, { base }: PullRequest, rows: readonly Row[]): Caveat[] {
  const findings = rows.filter((row) => isFinding(row, 'pr'));
  const isPaired = (row: Row): boolean => row.method === 'paired';
  if (base.ref === target.branch || (rows.some(isPaired) && findings.every(isPaired))) return [];
  const text = `This PR's base, ${quote(base.ref)}, is not a baseline branch, so its changes since ${quote(target.branch)} count as this PR's in rows that were not paired.`;
  return [{ level: 'warning', text }];
}
