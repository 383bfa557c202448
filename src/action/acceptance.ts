import { compound, findingsOf } from '../compare/acceptance.ts';
import type { RunComparison, RunFacts } from '../compare/report.ts';
import { isForbidden } from '../github/api.ts';
import { findComment } from '../github/comment.ts';
import { type PullRequest, queuedPull } from '../github/event.ts';
import { fetchPull, lastLabeling, sameLabel } from '../github/pulls.ts';
import { messageOf } from '../model/errors.ts';
import { type Acceptance, isFinding, type Report } from '../model/report.ts';
import type { BaselineAccess, Context } from './context.ts';

/** Each costs four calls. */
const MAX_QUEUED_PULLS = 10;

export function hasLabel({ inputs }: Context, pull: PullRequest): boolean {
  return pull.labels.some(({ name }) => sameLabel(name, inputs.acceptLabel));
}

/**
 * What the label on a PR accepts: the findings of the last results from before it was added. Each run hands that on in
 * its own results, so a larger slowdown that is pushed later is not accepted. `earlier` is those results: `unknown`
 * where there were some that cannot be read, and this run's own where there were none.
 */
export async function acceptanceOf(
  context: Context,
  pull: PullRequest,
  earlier: Pick<Report, 'rows' | 'acceptance'> | 'unknown',
): Promise<Acceptance> {
  const { api, inputs, job, log } = context;
  const labeling = await lastLabeling(api, pull.number, inputs.acceptLabel).catch((error) => {
    log.info(`Could not look up who added the label: ${messageOf(error)}`);
  });
  const justAdded = job.payload.action === 'labeled' && sameLabel(job.payload.label?.name, inputs.acceptLabel);
  const handedOn = earlier === 'unknown' ? undefined : earlier.acceptance;
  if (handedOn && (labeling && handedOn.event ? labeling.event === handedOn.event : !justAdded))
    return { ...handedOn, ...labeling };
  const by = labeling?.by ?? (justAdded ? (job.payload.sender?.login ?? '') : '');
  return { by, event: labeling?.event ?? '', findings: earlier === 'unknown' ? [] : findingsOf(earlier.rows) };
}

type Current = Pick<Report, 'commit' | 'rows' | 'acceptance'>;
type AcceptanceFacts = Pick<RunFacts, 'acceptance' | 'caveats'>;

/** The results that a push follows; its own where it is the PR's first. */
async function resultsBefore(
  { api, inputs, results }: Context,
  pull: PullRequest,
  current: Current,
): Promise<Current | 'unknown'> {
  const earlier = await results.latest(pull);
  if (earlier) return earlier === 'expired' ? 'unknown' : earlier.report;
  // Results that were deleted are not listed at all, which leaves the comment as their only trace.
  const comment = await findComment(api, { pull: pull.number, name: inputs.name }).catch((error) => {
    if (!isForbidden(error)) throw error;
  });
  return comment?.measured && comment.commit !== current.commit ? 'unknown' : current;
}

/** For a PR that has just been measured. */
export async function findAcceptance(context: Context, pull: PullRequest, current: Current): Promise<AcceptanceFacts> {
  if (!hasLabel(context, pull)) return {};
  if (!context.job.hasArtifacts) return { acceptance: await acceptanceOf(context, pull, current) };
  const earlier = await resultsBefore(context, pull, current).catch((error) => {
    context.log.warn(`Could not read what the label accepted. ${messageOf(error)}`);
    return 'unknown' as const;
  });
  return { acceptance: await acceptanceOf(context, pull, earlier) };
}

/**
 * A merge group has no labels. It has the acceptance of its own PR, and of those ahead of it that no run has measured
 * on the baseline branch yet, whose slowdowns it contains.
 */
async function acceptanceInQueue(
  context: Context,
  { ancestry }: BaselineAccess,
  comparison: RunComparison,
  olderCases: ReadonlyMap<string, number>,
): Promise<Acceptance | undefined> {
  const { api, job, results } = context;
  const { rows, baselines } = comparison;
  if (!job.payload.merge_group || !rows.some((row) => isFinding(row, 'pr'))) return undefined;
  const unmeasured = Math.max(0, ...olderCases.values(), ...baselines.map((baseline) => baseline.unmeasured));
  const commits = unmeasured > 0 ? await ancestry.commits() : [];
  const end = Math.max(unmeasured, ...baselines.map(({ commit }) => commits.findIndex(({ sha }) => sha === commit)));
  const numbers = [
    queuedPull(job)?.toString(),
    ...commits
      .slice(0, end)
      .map(({ message }) =>
        /^Merge pull request #(\d+)|\(#(\d+)\)$/.exec(message.split('\n')[0] ?? '')?.findLast(Boolean),
      ),
  ].filter((number) => number !== undefined);

  const acceptances: Acceptance[] = [];
  for (const [index, number] of [...new Set(numbers)].slice(0, MAX_QUEUED_PULLS).entries()) {
    // A number in a commit's title may be an issue's.
    const pull = await fetchPull(api, Number(number)).catch((error) => {
      if (index === 0) throw error;
    });
    if (!pull || !hasLabel(context, pull)) continue;
    const earlier = await results.latest(pull, pull.head.sha);
    // The group's own PR passed its checks with the label, so results that have expired since must not throw it out.
    if (typeof earlier === 'object') acceptances.push(await acceptanceOf(context, pull, earlier.report));
    else if (index === 0) acceptances.push(await acceptanceOf(context, pull, comparison));
  }
  return compound(acceptances);
}

/** An acceptance that cannot be looked up accepts nothing. */
export function findQueueAcceptance(...given: Parameters<typeof acceptanceInQueue>): Promise<AcceptanceFacts> {
  return acceptanceInQueue(...given).then(
    (acceptance) => ({ acceptance }),
    (error) => ({
      caveats: [{ level: 'warning', text: `Could not tell whether a label accepts this. ${messageOf(error)}` }],
    }),
  );
}
