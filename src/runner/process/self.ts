import { setFlagsFromString } from 'node:v8';

const isNode24 = process.versions.v8.startsWith('13.');

/**
 * On a machine with much memory, the V8 of Node 24 lets its young generation grow to 192 MiB, which is more than all
 * else that a large run needs. The limit itself can be set only on Node's command line, which an action cannot write.
 */
export function keepHeapSmall(): void {
  if (isNode24) setFlagsFromString('--semi-space-growth-factor=1');
}

/** The same for the action, whose client libraries share the memory with a large history. Each flag saves 20 MiB. */
export function keepActionSmall(): void {
  if (!isNode24) return;
  // This loads `fetch`. Once any flag has changed, V8 refuses the bytecode that Node has for its own modules.
  new Headers();
  keepHeapSmall();
  // The HTTP parser of `fetch` is WebAssembly, which is not worth optimizing for a few dozen responses.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  // Left alone, the old generation grows to four times what survived before it is collected again.
  setFlagsFromString('--heap-growing-percent=50');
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
