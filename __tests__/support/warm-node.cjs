// Runs one built file again and again in this process, since starting Node and compiling is most of what a short job
// costs. Each run evaluates the whole bundle anew, so none of its state lasts. See warm.ts for the other end.
const { readFileSync } = require('node:fs');
const { createRequire, wrap } = require('node:module');
const { dirname } = require('node:path');
const { runInThisContext } = require('node:vm');

/** Time enough for handles that are closing. */
const EXIT_WAIT_MS = 100;

const [node, , file] = process.argv;
const program = runInThisContext(wrap(readFileSync(file, 'utf8').replace(/^#!/, '//')), { filename: file });
const { exit, stdout, stderr } = process;
const emitters = [process, stdout, stderr];

const listeners = () =>
  emitters.flatMap((emitter) =>
    emitter.eventNames().flatMap((name) => emitter.rawListeners(name).map((listener) => ({ emitter, name, listener }))),
  );

process.on('message', ({ args, cwd, env, endMark }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [node, file, ...args];
  process.channel.unref();

  const own = new Set(listeners().map(({ listener }) => listener));
  // A run is over when Node would end, for lack of anything to wait for.
  process.once('beforeExit', (code) => {
    clearTimeout(deadline);
    process.emit('exit', code);
    for (const { emitter, name, listener } of listeners()) if (!own.has(listener)) emitter.off(name, listener);
    process.exitCode = undefined;
    process.chdir('/');
    process.channel.ref();
    for (const stream of [stdout, stderr]) stream.write(`${endMark}${code}\n`);
  });
  // Work that is still pending at `process.exit` must not go on, so then the process does end.
  let deadline;
  process.exit = (code = process.exitCode) => {
    process.exitCode = code;
    deadline = setTimeout(() => exit(code), EXIT_WAIT_MS).unref();
  };

  const module = { exports: {} };
  program(module.exports, createRequire(file), module, file, dirname(file));
});
