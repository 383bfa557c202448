import { blameCaveats } from '../comment/alert.ts';
import { worstFirst } from '../comment/phrases.ts';
import type { Config } from '../config/config.ts';
import { parseConfig } from '../config/load.ts';
import type { Alert } from '../model/alert.ts';
import { describeCase } from '../model/params.ts';
import { isSlowdown, type Report, type Step } from '../model/report.ts';
import { bisectCommits } from '../pipeline/bisect.ts';
import { cliLine, placeOf } from '../runner/reproduce.ts';
import { caseOfRow } from '../steps/bisect.ts';
import { isWorthBisecting, withBisection } from '../steps/blame.ts';
import { openAlerter } from './alerts.ts';
import { type Context, reasonFor } from './context.ts';
import { traceSteps } from './culprits.ts';
import { type Measured, onThisRunner } from './measure.ts';

/** The CLI's command for the step: its culprit against the parent, or a search of what is left of its range. */
function commandOf({ culprit, unresolved, ...step }: Step): string {
  const { from, to } = unresolved?.[0] ?? step;
  return culprit ? `ab ${culprit.slice(0, 12)}~1 ${culprit.slice(0, 12)}` : `bisect ${from} ${to}`;
}

function alertOf({ inputs, env }: Context, { run }: Measured, config: Config, report: Report, step: Step): Alert {
  const rows = worstFirst(step.rows);
  const cases = rows.flatMap((row) => caseOfRow(row, run.cases) ?? []);
  const names = new Set(cases.map((result) => result.hardware + describeCase(result)));
  const own = report.causes?.filter((cause) => cause.cases.some((name) => names.has(cause.hardware + name)));
  const [worst] = cases;
  const byCli = worst?.command && config.standalone && !step.machine && step.from !== step.to;
  const command = byCli ? cliLine(commandOf(step), worst, placeOf(config, inputs.directory, env)) : rows[0]?.command;
  return { step, causes: step.causes ?? own ?? [], command };
}

/** Bisects a step for at most `budget` milliseconds. Gives a step for each culprit, and one for the rest. */
async function bisected(
  context: Context,
  { access, comparator }: Measured,
  config: Config,
  step: Step,
  budget: number,
): Promise<Step[]> {
  const { from, to, rows } = step;
  try {
    const options = { ...onThisRunner(context), config: { ...config, budget }, rows, baselines: comparator.baselines };
    const bisection = await bisectCommits(from, to, { ...options, role: 'baseline' });
    return await traceSteps(context, access, withBisection(step, bisection));
  } catch (error) {
    const reason = reasonFor(context, error).replace(/\.$/, '');
    return [{ ...step, unresolved: [{ from, to, reason }] }];
  } finally {
    context.log.resume();
  }
}

/** On a baseline branch, once the run is recorded: find the commits, and tell someone. No verdict depends on it. */
export async function followSteps(context: Context, measured: Measured, report: Report): Promise<Report> {
  if (!report.steps) return report;
  const config = parseConfig(measured.file, context.inputs.overrides);
  const traced = await traceSteps(context, measured.access, report.steps);
  const alerter = openAlerter(context, measured.access, report, (step) =>
    alertOf(context, measured, config, report, step),
  );
  await alerter.closeRecovered();

  const open = config.bisect ? traced.filter(isWorthBisecting) : [];
  // No later run sees these steps again, and this job may not outlive its bisect.
  await alerter.alert(traced);
  const deadline = performance.now() + (config.bisect ?? 0);
  const steps: Step[] = [];
  for (const step of traced) {
    const left = Math.round(deadline - performance.now());
    const searches = open.includes(step) && left > 0 && !context.signal.aborted;
    steps.push(...(searches ? await bisected(context, measured, config, step, left) : [step]));
  }
  if (open.length > 0) await alerter.alert(steps);

  // The report's rows span the whole range, so a culprit's causes explain them only if it is the only one.
  const [only, second] = steps.filter((step) => step.causes);
  const causes = [...((!second && only?.causes) || []), ...(report.causes ?? [])];
  const caveats = [...steps.filter(isSlowdown).flatMap(blameCaveats), ...report.caveats];
  return { ...report, steps, caveats, ...(causes.length > 0 && { causes }) };
}
