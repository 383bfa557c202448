/** Aborts on the signals with which a terminal, Slurm or GitHub's runner ends a job, in place of dying at once. */
export function onCancellation(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => controller.abort());
  return controller.signal;
}
