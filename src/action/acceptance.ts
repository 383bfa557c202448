import { compound, findingsOf } from '../compare/acceptance.ts';
import type { RunComparison, RunFacts } from '../compare/report.ts';
import { isForbidden } from '../github/api.ts';
import { findComment } from '../github/comment.ts';
import type { PullRequest } from '../github/event.ts';
import { lastLabeling, sameLabel } from '../github/pulls.ts';
import { queuedPulls } from '../github/queue.ts';
import { messageOf } from '../model/errors.ts';
import { type Acceptance, isFinding, type Report } from '../model/report.ts';
import type { Context } from './context.ts';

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
 * A merge group has no labels. It has the acceptance of each PR that came after the commits that its findings were
 * compared with, since it contains their slowdowns. An acceptance that cannot be looked up accepts nothing.
 */
export async function findQueueAcceptance(
  context: Context,
  { rows, baselines }: RunComparison,
): Promise<AcceptanceFacts> {
  const { api, job, results } = context;
  const findings = job.payload.merge_group ? rows.filter((row) => isFinding(row, 'pr')) : [];
  const bases = findings.map(({ hardware, method, measured }) => {
    const baseline = baselines.find((one) => one.hardware === hardware);
    return method === 'paired' ? baseline?.base : (measured?.commit ?? baseline?.commit);
  });
  try {
    const acceptances: Acceptance[] = [];
    for (const [index, pull] of (await queuedPulls(api, job, new Set(bases))).entries()) {
      if (!hasLabel(context, pull)) continue;
      const earlier = await results.latest(pull, pull.head.sha);
      // The group's own PR passed its checks with the label, so results that have expired since must not throw it out.
      if (typeof earlier === 'object') acceptances.push(await acceptanceOf(context, pull, earlier.report));
      else if (index === 0) acceptances.push(await acceptanceOf(context, pull, { rows }));
    }
    return { acceptance: compound(acceptances) };
  } catch (error) {
    return {
      caveats: [{ level: 'warning', text: `Could not tell whether a label accepts this. ${messageOf(error)}` }],
    };
  }
}
