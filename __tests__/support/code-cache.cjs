// Preloaded into the built action and CLI: the real file runs, but V8 reuses the bytecode of earlier starts.
// From Node 22 on, NODE_COMPILE_CACHE does much the same.
const { readFileSync, renameSync, statSync, writeFileSync, existsSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

/** V8 compiles a function at its first call, so the cache grows over this many starts. Its first byte counts them. */
const MAX_UPDATES = 12;

const load = Module._extensions['.js'];

Module._extensions['.js'] = (module, file) => {
  if (basename(dirname(file)) !== 'dist' || file.includes('/node_modules/')) return load(module, file);
  // V8 checks only the source's length, so the name has to tell builds apart.
  const { ino, mtimeMs } = statSync(file);
  const cache = join(__dirname, `${basename(file)}-${ino}-${mtimeMs}`);
  const saved = existsSync(cache) ? readFileSync(cache) : undefined;
  const source = readFileSync(file, 'utf8').replace(/^#!/, '//');
  const script = new Script(Module.wrap(source), { filename: file, cachedData: saved?.subarray(1) });

  const updates = saved?.[0] ?? 0;
  if (updates < MAX_UPDATES) {
    process.on('exit', () => {
      writeFileSync(`${cache}.${process.pid}`, Buffer.concat([Buffer.of(updates + 1), script.createCachedData()]));
      renameSync(`${cache}.${process.pid}`, cache);
    });
  }
  return script.runInThisContext()(module.exports, Module.createRequire(file), module, file, dirname(file));
};
