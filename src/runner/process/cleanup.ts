import { type Shell, start } from './command.ts';

/** A clean-up command, registered as its resource is created. */
export interface Cleanup {
  what: string;
  command: string;
  /** Added to the shell's environment. They go into the journal, which the job's own variables must not. */
  variables: Record<string, string>;
  timeout: number;
  /** Milliseconds after a cancellation at which the command is given up. */
  cancelDeadlineMs: number;
}

/** A shell that also knows how much time a cancellation has left for clean-up. */
export interface CleanupShell extends Shell {
  /** Undefined unless the job was cancelled. */
  cancelledAt(): number | undefined;
}

export function withVariables<T extends Shell>(shell: T, variables: Record<string, string>): T {
  return { ...shell, env: { ...shell.env, ...variables } };
}

/** Journals a clean-up, and returns the function that runs it. If that is cut short, the post step runs it again. */
export function registerCleanup(cleanup: Cleanup, shell: CleanupShell): () => Promise<void> {
  const { what, command, variables } = cleanup;
  const forget = shell.journal.add({ what, command, cwd: shell.cwd, env: variables });
  return async () => {
    const running = start(command, withVariables(shell, variables));
    let exit = await running.wait(cleanup.timeout, shell.signal);
    const cancelledAt = shell.cancelledAt();
    if (exit && exit.kind !== 'crash' && cancelledAt !== undefined) {
      exit = await running.wait(Math.max(100, cancelledAt + cleanup.cancelDeadlineMs - performance.now()));
    }
    await running.end();
    if (exit && exit.kind !== 'crash') return shell.log.warn(`Could not finish ${what} in time.`);
    if (exit) shell.log.warn(`Could not finish ${what}: it ${exit.phrase}.`);
    forget();
  };
}
