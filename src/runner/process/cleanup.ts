import { type Shell, start } from './command.ts';

/** A command that undoes something, and is owed from the moment at which that thing starts. */
export interface Cleanup {
  what: string;
  command: string;
  /** Added to the shell's environment. They go into the journal, which the job's own variables must not. */
  variables: Record<string, string>;
  timeout: number;
  /** Milliseconds after a cancellation at which the command is given up. */
  cancelDeadlineMs: number;
}

/** The job's surroundings, and what a cancellation still leaves time for. */
export interface Job extends Shell {
  /** Undefined unless the job was cancelled. */
  cancelledAt(): number | undefined;
}

export function withVariables<T extends Shell>(shell: T, variables: Record<string, string>): T {
  return { ...shell, env: { ...shell.env, ...variables } };
}

/** Records a duty in the journal, and returns the function that does it. What a cancellation cuts short stays there. */
export function registerCleanup(cleanup: Cleanup, job: Job): () => Promise<void> {
  const { what, command, variables } = cleanup;
  const forget = job.journal.add({ what, command, cwd: job.cwd, env: variables });
  return async () => {
    const running = start(command, withVariables(job, variables));
    let fault = await running.wait(cleanup.timeout, job.signal);
    const cancelledAt = job.cancelledAt();
    if (fault?.interrupted && cancelledAt !== undefined) {
      fault = await running.wait(Math.max(100, cancelledAt + cleanup.cancelDeadlineMs - performance.now()));
    }
    await running.end();
    if (fault?.interrupted) job.log.warn(`Could not finish ${what} in time.`);
    else if (fault) job.log.warn(`Could not finish ${what}: it ${fault.phrase}.`);
    if (!fault?.interrupted) forget();
  };
}
