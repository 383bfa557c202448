import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Suite } from '../../config/config.ts';
import { messageOf } from '../../model/errors.ts';
import { type Failure, wasInterrupted } from '../../model/failure.ts';
import { quote } from '../../model/text.ts';
import { isInstalled } from '../devices/probe.ts';
import type { Launcher, LauncherOptions } from '../launcher.ts';
import { type Job, listJobs, slurmTool } from './jobs.ts';

const NEVER_STARTED =
  "Slurm kept the launch's job in the queue for all the time that it had, so the benchmark never started. Set `slurm`, and the run waits once for an allocation, outside every timeout";

/** Whether a command of the suite itself calls one of the tools. A script that does so is noticed by its jobs. */
function calls({ run, server, setup }: Suite, tools: string): boolean {
  const call = new RegExp(`(?:^|[\\s;&|(/'"])(?:${tools})\\s(?!.*--jobid)`, 'm');
  return [run, server?.run, setup].some((command) => call.test(command?.replace(/(^|\s)#.*/g, '') ?? ''));
}

/** Adds to a launcher a watch on where Slurm ran its launches, so that the report claims no more than is so. */
export function watchSlurm(options: LauncherOptions, open: (options: LauncherOptions) => Launcher): Launcher {
  const { env, deviceSet, log } = options;
  const { machine, countSteps } = deviceSet;
  const sessions = new Set<number>();
  const launcher = open({ ...options, onStart: (session) => sessions.add(session) });
  const allocated = deviceSet.env.SLURM_JOB_NODELIST ?? env.SLURM_JOB_NODELIST;
  let listable = isInstalled('squeue', env);
  /** The jobs that were there before the launch under way. */
  let known: Set<string> | undefined;
  /** A server that never started fails all its cases with one value. */
  const queued = new WeakSet<Failure>();
  const checked = new Set<string>();

  async function newJobs(): Promise<Job[]> {
    const jobs = await (listable ? listJobs(env) : Promise.resolve([])).catch((error) => {
      log.info(`Jobs that the commands submit to Slurm will go unnoticed: ${messageOf(error)}.`);
      listable = false;
      return [];
    });
    const fresh = jobs.filter(({ id }) => !known?.has(id));
    known = new Set(jobs.map(({ id }) => id));
    return fresh;
  }

  function warn(text: string): void {
    if (!launcher.caveats.some((caveat) => caveat.text === text)) launcher.caveats.push({ level: 'warning', text });
  }

  const launch: Launcher['launch'] = async (item, checkout, ...rest) => {
    const { suite } = item;
    if (!known) await newJobs();
    const unsure = countSteps && (suite.run ?? suite.server) && !checked.has(suite.name) && !calls(suite, 'srun');
    const steps = unsure ? await countSteps().catch(() => undefined) : undefined;
    const outcome = await launcher.launch(item, checkout, ...rest);
    // Another host may have a session with the same id, so the folder must match too.
    const jobs = (await newJobs()).filter(
      ({ session, directory }) =>
        sessions.has(session) && `${directory}/`.startsWith(`${realpathSync(checkout.directory)}/`),
    );

    if (jobs.length > 0 || calls(suite, allocated ? 'salloc|sbatch' : 'srun|salloc|sbatch')) {
      machine.placement = 'separate Slurm jobs';
      warn(
        `The launches of ${quote(suite.name)} are Slurm jobs of their own, so they may run on different nodes, and a slower node looks like slower code. To measure both commits on the same nodes, ${countSteps ? '' : 'set `slurm` to the arguments for `salloc`, and '}call only \`srun\` in the commands.`,
      );
    } else if (allocated && calls(suite, 'srun')) machine.host = allocated;
    else if (
      steps !== undefined &&
      !('failure' in outcome) &&
      steps === (await countSteps?.().catch(() => undefined))
    ) {
      machine.host = env.RUNNER_NAME || hostname();
      warn(
        `The suite ${quote(suite.name)} never called \`srun\`, so it ran on the submitting host and not on ${quote(allocated ?? '')}, whose hardware key it has. Put \`srun\` before its command.`,
      );
    }
    if (!('failure' in outcome)) checked.add(suite.name);
    if (!('failure' in outcome)) return outcome;

    const { failure } = outcome;
    // sbatch leaves its job behind when it is killed, and so does srun if Slurm is slow to answer.
    if (wasInterrupted(failure) && jobs.length > 0) {
      await slurmTool(env, 'scancel', ...jobs.map(({ id }) => id)).catch((error) => log.warn(`${messageOf(error)}.`));
    }
    if (failure.kind === 'hang' && jobs.some(({ nodes }) => !nodes)) queued.add(failure);
    const cause = countSteps
      ? NEVER_STARTED.replace(/Set .*/, 'Call only `srun`, which joins the allocation')
      : NEVER_STARTED;
    return queued.has(failure) ? { failure: { ...failure, kind: 'external', cause }, final: true } : outcome;
  };
  return { ...launcher, launch };
}
