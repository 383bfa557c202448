// Preloaded into the action: pauses before a retry, of up to a minute, shrink to milliseconds. Pauses are told from
// deadlines by their callbacks, or by having no signal, since a shortened deadline would expire.
// It is CommonJS because `--import` makes Node scan the whole bundle for exports, which doubles a job's time.
const timers = require('node:timers/promises');

const PAUSE = /\[native code\]|\bresolve\d*\(|\.doExecute\(/;
const shorten = (delay) => (delay >= 200 && delay <= 120_000 ? delay / 1000 : delay);
const [later, sleep] = [globalThis.setTimeout, timers.setTimeout];

globalThis.setTimeout = (callback, delay, ...args) =>
  later(callback, PAUSE.test(String(callback)) ? shorten(delay) : delay, ...args);
timers.setTimeout = (delay, value, options) => sleep(options ? delay : shorten(delay), value, options);
