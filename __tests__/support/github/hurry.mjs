// Preloaded into the action when a test makes requests fail: the clients' pauses before a retry, of up to a minute,
// shrink to milliseconds. Pauses are told from deadlines by their callbacks, since a shortened deadline would expire.
const PAUSE = /\[native code\]|\bresolve\d*\(|\.doExecute\(/;
const realSetTimeout = globalThis.setTimeout;

globalThis.setTimeout = Object.assign(
  (callback, delay, ...args) =>
    realSetTimeout(callback, delay <= 120_000 && PAUSE.test(String(callback)) ? delay / 1000 : delay, ...args),
  realSetTimeout,
);
