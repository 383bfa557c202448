import { existsSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import type { Config, Suite } from '../config/config.ts';
import { type ConfigFile, configLocations, parseConfig } from '../config/load.ts';
import { decodeText } from '../formats/text.ts';
import { isFirstForCommit, isLabelEvent, type PullRequest } from '../github/event.ts';
import { fetchPull, fileAt } from '../github/pulls.ts';
import { queuedPulls } from '../github/queue.ts';
import type { Results } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import type { Caveat, LeftOut } from '../model/run.ts';
import { askedSince, leftOutSuites } from '../pipeline/needs.ts';
import { requireSuites, wantedSuites } from '../pipeline/plan.ts';
import { type Context, checkedOutCommit, cloneOf } from './context.ts';
import { configFileOf } from './measure.ts';
import { type Awaited, awaitResults, findRoleMarkers, uploadRoleMarker } from './waiting.ts';

/** What a job has to measure, from the event, the commit's results so far, and the suites' `paths` and `labels`. */

export interface Needs {
  config: Config;
  /** Those that `only` picks. */
  suites: Suite[];
  leftOut: LeftOut[];
  caveats: Caveat[];
}

/** `needs` is undefined outside a PR or a merge group, where every suite runs. */
export function isNeeded(needs: Needs | undefined): boolean {
  return !needs || needs.leftOut.length < needs.suites.length;
}

export interface Work {
  needs?: Needs | undefined;
  earlier?: Earlier | undefined;
  pull?: PullRequest | undefined;
}

/** Labels change while a job runs. Without the permission to ask, the event's word is taken. */
export async function currentPull({ api, job, log, signal }: Context): Promise<PullRequest | undefined> {
  const pull = job.payload.pull_request;
  if (!pull || signal.aborted) return pull;
  return fetchPull(api, pull.number).catch((error) => {
    log.info(`Using the labels that the PR had when the event fired. ${messageOf(error)}`);
    return pull;
  });
}

/** The jobs of one run must agree, so they go by the event. A re-run's event is too old for that. */
function labelsOf({ inputs, job }: Context, now: PullRequest | undefined): string[] | undefined {
  const pull = inputs.mode === 'all' || job.attempt > 1 ? now : (job.payload.pull_request ?? now);
  return pull?.labels.map(({ name }) => name);
}

/** What other runs have measured of this commit, in place of this one. */
export interface Earlier extends Awaited {
  /** The results are all that is wanted. */
  replay: boolean;
}

/** Undefined for a run that measures for itself. Unless it `waits`, it only looks. */
export async function findEarlier(context: Context, waits = true): Promise<Earlier | undefined> {
  const { inputs, job, log } = context;
  const { pull_request: pull } = job.payload;
  // With no artifacts there is nothing to replay, so a label event measures like any other.
  if (!pull || !job.hasArtifacts) return undefined;
  const role = isLabelEvent(job) ? 'label' : 'push';
  if (role === 'push') {
    if (inputs.mode !== 'all' || !isFirstForCommit(job)) return undefined;
    // A label's run measures the commit when it finds this run still queued.
    const markers = await findRoleMarkers(context, pull, 'measuring').catch((error) => log.info(messageOf(error)));
    if (!markers?.length) return undefined;
  }
  const labels = pull.labels.map(({ name }) => name);
  const suffice = ({ report }: Results): boolean => askedSince(report.leftOut, labels).length === 0;
  const awaited = await awaitResults(context, pull, { role, suffice, waits });
  return { ...awaited, replay: typeof awaited.results === 'object' && suffice(awaited.results) };
}

/** Also leaves out what the earlier results have. */
export function stillNeeded(
  { inputs }: Context,
  needs: Needs | undefined,
  earlier: Earlier | undefined,
): Needs | undefined {
  if (!needs || !earlier) return needs;
  const before = typeof earlier.results === 'object' ? earlier.results.report : undefined;
  // A shard cannot stand in for a queued run, since the other shards may find that run started.
  const leftToOthers = earlier.queued && inputs.mode !== 'all';
  const leftOut = needs.suites.flatMap(({ name: suite, labels }): LeftOut[] => {
    const own = needs.leftOut.filter((one) => one.suite === suite);
    const done = before ? !before.leftOut?.some((one) => one.suite === suite) : leftToOthers && !labels && !own[0];
    return done ? [{ suite, by: 'results' }] : own;
  });
  return { ...needs, leftOut };
}

/** A job that only plans or reports may have no checkout. */
async function findConfigFile(context: Context): Promise<ConfigFile | undefined> {
  const { api, inputs, job } = context;
  if (inputs.mode === 'all' || inputs.mode === 'measure' || checkedOutCommit(context)) return configFileOf(context);
  for (const location of configLocations(inputs.config, [inputs.directory, job.workspace])) {
    if (existsSync(location)) break;
    const path = relative(job.workspace, location);
    const bytes = await fileAt(api, path, job.sha);
    if (bytes) return { path, text: decodeText(bytes, path) };
  }
  return configFileOf(context);
}

function definitionsOf(context: Context, file: ConfigFile | undefined): string[] {
  const top = cloneOf(context);
  const workflow = /\.github\/workflows\/[^@]+/.exec(context.env.GITHUB_WORKFLOW_REF ?? '')?.[0];
  const inClone = top && file?.location && relative(top, realpathSync(file.location));
  return [file?.path, inClone, workflow].flatMap((path) => path || []);
}

/** `pull` is the PR as it is now, which is fetched only where a suite has conditions. */
export async function findNeeds(context: Context): Promise<Work> {
  const { api, inputs, job } = context;
  const { pull_request: event, merge_group: group } = job.payload;
  if (!event && !group) return {};
  const file = await findConfigFile(context);
  const config = parseConfig(file, inputs.overrides);
  requireSuites(config);
  const suites = wantedSuites(config, 'pr');
  const caveats: Caveat[] = [];
  const unknown =
    (key: string) =>
    (error: unknown): undefined => {
      caveats.push({ level: 'note', text: `No suite is left out by \`${key}\`. ${messageOf(error)}` });
    };

  const [byPaths, byLabels] = [suites.some(({ paths }) => paths), suites.some(({ labels }) => labels)];
  const now = event && (byPaths || byLabels) ? await currentPull(context) : undefined;
  const files = byPaths ? await context.changedFiles(now).catch(unknown('paths')) : undefined;
  const queued = group && byLabels ? await queuedPulls(api, job).catch(unknown('labels')) : undefined;
  const labels = queued?.[0] ? queued.flatMap((pull) => pull.labels.map(({ name }) => name)) : labelsOf(context, now);
  const leftOut = leftOutSuites(suites, { files, labels, definitions: definitionsOf(context, file) });
  return { needs: { config, suites, leftOut, caveats }, pull: now };
}

/** For a job that plans or measures. It may wait for another run, and uploads a marker if it measures in that one's place. */
export async function findWork(context: Context): Promise<Work> {
  const { inputs, job } = context;
  const event = job.payload.pull_request;
  // A label's run mostly replays, for which it needs no config.
  const own = isLabelEvent(job) && inputs.mode !== 'measure' ? undefined : await findNeeds(context);
  if (own && !isLabelEvent(job) && !isNeeded(own.needs)) return own;
  // A shard's GPU is not kept idle for a label that asks for no suite.
  const { suites = [], leftOut = [] } = own?.needs ?? {};
  const asked = suites.some(({ name, labels }) => labels && !leftOut.some(({ suite }) => suite === name));
  const earlier = await findEarlier(context, inputs.mode !== 'measure' || asked);
  if (earlier?.replay) return { earlier };
  const { needs: all, pull } = own ?? (await findNeeds(context));
  const needs = stillNeeded(context, all, earlier);
  if (event && earlier && inputs.mode !== 'plan' && isNeeded(needs))
    await uploadRoleMarker(context, event, 'measuring');
  return { needs, earlier, pull };
}
