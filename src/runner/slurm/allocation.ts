import { randomBytes } from 'node:crypto';
import type { Slurm } from '../../config/config.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { describeFailure } from '../../model/failure.ts';
import { describeDuration } from '../../model/numbers.ts';
import { quote } from '../../model/text.ts';
import { shellWord } from '../environment.ts';
import { type Shell, start } from '../process/command.ts';
import { withTimeout } from '../process/timeout.ts';
import { type Job, listJobs, slurmTool } from './jobs.ts';

const FIRST_PROGRESS_MS = 2000;
const PROGRESS_MS = 60_000;
const END_OF_VARIABLES = 'granted\n';

/**
 * What `salloc` runs, on this host: it prints the job's variables, and lasts as long as this process. So the nodes are
 * given back even after a kill with no post step. Where one follows, its clean-up commands still need them.
 */
const HOLDER = `env | grep -E '^S(LURM|RUN)_'; echo ${END_OF_VARIABLES}
while kill -0 ${process.pid} 2>/dev/null; do sleep 1; done; [ -z "$GITHUB_ACTIONS" ] || sleep 120`;

export interface Allocation {
  id: string;
  /** As Slurm abbreviates them: `gpu[07-08]`. */
  nodes: string;
  /** With these, `srun` starts a step of this job. */
  variables: Record<string, string>;
  /** Aborts when the run is cancelled, or the allocation ends. */
  signal: AbortSignal;
}

/** Holds one allocation while `work` runs. It throws if none is granted in time, or if Slurm takes it away. */
export async function withAllocation<T>(
  slurm: Slurm,
  shell: Shell,
  work: (allocation: Allocation) => Promise<T>,
): Promise<T> {
  const { env, log, journal, signal } = shell;
  const name = `perf-regression-${randomBytes(4).toString('hex')}`;
  let id: string | undefined;
  // The name serves until the id is known. The user's arguments may replace it.
  const selector = (): string => id ?? `--name=${name}`;
  // The run that cleans up after a kill may not have loaded Slurm's environment module.
  const findsSlurm = { PATH: env.PATH ?? '', ...(env.SLURM_CONF && { SLURM_CONF: env.SLURM_CONF }) };
  const journalRelease = (): (() => void) =>
    journal.add({ what: 'the release of the Slurm allocation', command: `scancel ${selector()}`, env: findsSlurm });
  let forget = journalRelease();
  const findJob = async (): Promise<Job | undefined> =>
    (await listJobs(env).catch(() => [])).find((job) => job.id === id);

  let printed = '';
  let onGranted = (): void => {};
  const granted = new Promise<void>((resolve) => {
    onGranted = resolve;
  });
  const output = (text: string): void => {
    printed += text;
    if (printed.includes(END_OF_VARIABLES)) onGranted();
    if (id) return;
    id = /(?:job allocation |^SLURM_JOB_ID=)(\d+)\s/m.exec(printed)?.[1];
    forget();
    forget = journalRelease();
  };
  const command = `exec salloc --job-name=${name} --wait-all-nodes=1 ${slurm.args} --kill-command=KILL sh -c ${shellWord(HOLDER)}`;
  log.info(`Asking Slurm for an allocation: salloc ${slurm.args}`);
  const salloc = start(command, { ...shell, log: { ...log, output } });
  const ended = new AbortController();
  salloc.exited.then(() => ended.abort());
  const until = AbortSignal.any([signal, ended.signal]);

  async function waitInQueue(): Promise<void> {
    const since = performance.now();
    const left = (): number => since + slurm.queueTimeout - performance.now();
    let outcome = await withTimeout(granted, Math.min(FIRST_PROGRESS_MS, left()), until);
    while (outcome === 'late') {
      const job = await findJob();
      const queued = job ? ` as job ${job.id} (${job.reason})` : '';
      const limit = describeDuration(slurm.queueTimeout);
      if (left() <= 0 && !printed.includes(END_OF_VARIABLES)) {
        throw new InputError(
          `Slurm gave no allocation in ${limit}, so nothing was measured. The request was still in the queue${queued}. Run again later, or raise \`queue-timeout\`.`,
        );
      }
      log.info(
        `Waiting in Slurm's queue${queued}: ${describeDuration(performance.now() - since)} of at most ${limit}.`,
      );
      outcome = await withTimeout(granted, Math.min(PROGRESS_MS, left()), until);
    }
    if (signal.aborted) throw new InputError("The job was cancelled while it waited in Slurm's queue.");
    if (outcome !== 'aborted') return;
    await salloc.flush();
    const cause = `Slurm gave no allocation, so nothing was measured. Check \`slurm\`: ${quote(`salloc ${slurm.args}`)} ${(await salloc.exited)?.phrase ?? 'ended at once'}`;
    throw new InputError(describeFailure(salloc.failure('external', cause)));
  }

  /** A launch that Slurm killed looks like a crash, and pairs that it cut short leave a suspect red. */
  async function requireStillHeld(nodes: string): Promise<void> {
    const state = signal.aborted ? 'RUNNING' : ((await findJob())?.state ?? 'RUNNING');
    if (state === 'RUNNING' && (signal.aborted || !ended.signal.aborted)) return;
    throw new InputError(
      `Slurm ended job ${id} on ${quote(nodes)} before the run was over${state === 'RUNNING' ? '' : ` (${state})`}, so there is no verdict on the code. Run again. If the job reached its time limit, raise \`--time\` in \`slurm\`, or set a \`budget\` below it.`,
    );
  }

  try {
    await waitInQueue();
    const found = [...printed.matchAll(/^(S(?:LURM|RUN)_\w+)=(.*)/gm)].map(([, variable, value]) => [variable, value]);
    // Without overlap, a step waits for those before it, and a client would wait for its server to exit.
    const variables = { ...Object.fromEntries(found), SLURM_OVERLAP: '1' };
    const nodes = variables.SLURM_JOB_NODELIST;
    log.info(`Slurm gave ${nodes}, as job ${id}.`);
    return await work({ id: variables.SLURM_JOB_ID, nodes, variables, signal: until }).finally(() =>
      requireStillHeld(nodes),
    );
  } finally {
    // salloc goes first, so that it cannot submit after the cancellation. It may be killed before Slurm hears from it.
    await salloc.end();
    await slurmTool(env, 'scancel', selector()).then(forget, (error) => {
      if (id) log.warn(`Slurm's job ${id} may be left: ${messageOf(error)}.`);
      else forget();
    });
  }
}
