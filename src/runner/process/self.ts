import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with much memory, the V8 of Node 24 lets its young generation grow to 192 MiB, which is more than all
 * else that a large run needs. The limit itself can be set only on Node's command line, which an action cannot write.
 */
export function keepHeapSmall(): void {
  if (process.versions.v8.startsWith('13.')) setFlagsFromString('--semi-space-growth-factor=1');
  // The HTTP parser of `fetch` is WebAssembly. Optimizing it takes 20 MiB, for a few dozen responses.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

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
