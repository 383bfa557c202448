import { slug } from '../baseline/stored.ts';
import { withYears } from '../baseline/year/charts.ts';
import { historyPage } from '../comment/page/html.ts';
import type { Chart } from '../model/chart.ts';
import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import { bisectedCulprits } from '../steps/blame.ts';
import { chartSteps, withLatestRuns, withPastOfFailures } from '../steps/recorded.ts';
import type { Context } from './context.ts';
import type { Measured } from './measure.ts';

/** Uploads the history page, and returns its artifact's id. The verdict does not depend on it. */
export async function uploadPage(
  { artifacts, inputs, job, log }: Context,
  { access: { store, ancestry }, comparator }: Measured,
  report: Report,
  compared: Chart[],
): Promise<number | undefined> {
  if (!job.hasArtifacts || compared.length === 0) return undefined;
  try {
    const { entries = [], years = [] } = store.recorded ?? {};
    const latest = entries.map((history) => ({ history, run: history.runs[0] }));
    const whole = withPastOfFailures(
      compared,
      comparator.baselines.map(({ history }) => history),
    );
    const charts = withLatestRuns(withYears(whole, years, comparator.policy.history), latest);
    const found = bisectedCulprits(report.steps ?? [], charts);
    for (const [hardware, culprits] of found) await store.keepCulprits?.(hardware, culprits);
    const steps = chartSteps(charts, [...years.flatMap(({ culprits }) => culprits), ...[...found.values()].flat()]);
    // A page without titles is better than none.
    const commits = await ancestry.commits().catch(() => []);
    const titles = new Map(commits.map(({ sha, message }) => [sha, message.split('\n', 1)[0] ?? '']));
    const text = historyPage(report, charts, steps, { repositoryUrl: job.repositoryUrl, titles });
    return await artifacts.replace({ name: `perf-history-${slug(inputs.name)}`, file: 'history.html', text });
  } catch (error) {
    log.warn(`The history page was not uploaded: ${messageOf(error)}`);
    return undefined;
  }
}
