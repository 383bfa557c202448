/** Aborts on the signals with which a terminal, Slurm or GitHub's runner ends a job, in place of dying at once. */
export function onCancellation(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => controller.abort());
  return controller.signal;
}

/** Keeps a closed or full standard output or error from ending the process before its clean-up. */
export function onOutputError(handle: (error: Error, stream: NodeJS.WriteStream) => void): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', (error) => handle(error, stream));
}
