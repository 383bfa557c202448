'use strict';
const bundleUrl = require('node:url').pathToFileURL(__filename).href;
"use strict";

// src/action/job-log.ts
var import_node_crypto = require("node:crypto");
function openJobLog() {
  let token;
  let midLine = false;
  function output(text) {
    if (!text) return;
    if (!token) {
      token = (0, import_node_crypto.randomUUID)();
      process.stdout.write(`::stop-commands::${token}
`);
    }
    process.stdout.write(text);
    midLine = !text.endsWith("\n");
  }
  function resume() {
    if (token) process.stdout.write(`${midLine ? "\n" : ""}::${token}::
`);
    [token, midLine] = [void 0, false];
  }
  return {
    output,
    resume,
    info(line) {
      resume();
      if (/::|##\[/.test(line)) output(`${line}
`);
      else process.stdout.write(`${line}
`);
      resume();
    },
    warn(line) {
      resume();
      process.stdout.write(`::warning::${line.replace(/[%\r\n]/g, encodeURIComponent)}
`);
    }
  };
}

// src/model/errors.ts
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function codeOf(error) {
  return error instanceof Error && "code" in error ? error.code : void 0;
}

// src/runner/checkout/swap.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");
function prefixes(top) {
  return [`${top}.perf-`, (0, import_node_path.join)(top, ".perf-regression", "perf-")];
}
function stampOf(folder) {
  const stats = (0, import_node_fs.existsSync)((0, import_node_path.join)(folder, ".git/HEAD")) ? (0, import_node_fs.lstatSync)((0, import_node_path.join)(folder, ".git/HEAD")) : void 0;
  const fetched = (0, import_node_fs.existsSync)((0, import_node_path.join)(folder, ".git/FETCH_HEAD")) ? (0, import_node_fs.lstatSync)((0, import_node_path.join)(folder, ".git/FETCH_HEAD")) : void 0;
  return `${stats?.ino} ${stats?.mtimeMs} ${fetched?.mtimeMs}`;
}
function write(prefix, record) {
  (0, import_node_fs.writeFileSync)(`${prefix}swap.new`, JSON.stringify(record), { flush: true });
  (0, import_node_fs.renameSync)(`${prefix}swap.new`, `${prefix}swap.json`);
}
function pendingSwap(top) {
  const prefix = prefixes(top).find((each) => (0, import_node_fs.existsSync)(`${each}swap.json`));
  return prefix ? { prefix, record: JSON.parse((0, import_node_fs.readFileSync)(`${prefix}swap.json`, "utf8")) } : void 0;
}
function movable(root, swap) {
  const [fixed, opened] = [new Set(swap.fixed), new Set(swap.opened)];
  const under = (folder) => (0, import_node_fs.readdirSync)((0, import_node_path.join)(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = (0, import_node_path.join)(folder, entry.name);
    if (fixed.has(path)) return [];
    return opened.has(path) && entry.isDirectory() ? under(path) : [path];
  });
  return (0, import_node_fs.existsSync)(root) ? under("") : [];
}
function exists(path) {
  return !!(0, import_node_fs.lstatSync)(path, { throwIfNoEntry: false });
}
function move(paths, from, to) {
  for (const path of paths) {
    if (exists((0, import_node_path.join)(to, path))) throw new Error(`${(0, import_node_path.join)(to, path)} is in the way`);
    (0, import_node_fs.mkdirSync)((0, import_node_path.dirname)((0, import_node_path.join)(to, path)), { recursive: true });
    (0, import_node_fs.renameSync)((0, import_node_path.join)(from, path), (0, import_node_path.join)(to, path));
  }
}
function removeEmpty(folder) {
  for (const name of (0, import_node_fs.readdirSync)(folder)) removeEmpty((0, import_node_path.join)(folder, name));
  (0, import_node_fs.rmdirSync)(folder);
}
function undo(top, prefix, { incoming, ...record }, late) {
  const aside = `${prefix}head`;
  if (incoming) {
    const known = /* @__PURE__ */ new Set([...incoming, ...movable(aside, record)]);
    const outgoing = movable(top, record).filter((path) => !late || known.has(path));
    move(outgoing, top, record.folder);
    write(prefix, record);
  }
  move(movable(aside, record), aside, top);
  if ((0, import_node_fs.existsSync)(aside)) removeEmpty(aside);
  (0, import_node_fs.rmSync)(`${prefix}swap.json`);
}
function restoreWorkspace(top, log2, { newJob }) {
  const pending = pendingSwap(top);
  if (pending) {
    const { prefix, record } = pending;
    const aside = `${prefix}head`;
    const replaced = newJob && exists((0, import_node_path.join)(aside, ".git")) && exists((0, import_node_path.join)(top, ".git")) && stampOf(top) !== record.stamp;
    const setAside = (why) => {
      const kept = (0, import_node_fs.mkdtempSync)(`${prefix}interrupted-`);
      if ((0, import_node_fs.existsSync)(aside)) (0, import_node_fs.renameSync)(aside, kept);
      (0, import_node_fs.rmSync)(`${prefix}swap.json`);
      log2.warn(`${why} The files that an interrupted job had moved aside are in ${kept}. Delete it if you need none.`);
    };
    if (replaced) setAside("The workspace has been checked out again.");
    else {
      log2.info("Restoring the workspace, which an interrupted job left at another commit.");
      try {
        undo(top, prefix, record, true);
      } catch (error) {
        setAside(`The workspace could not be restored: ${messageOf(error)}.`);
      }
    }
  }
  for (const folder of prefixes(top).flatMap((prefix) => foldersNamed(`${prefix}tmp-`))) removeFolder(folder, log2);
}
function foldersNamed(start) {
  try {
    return (0, import_node_fs.readdirSync)((0, import_node_path.dirname)(start)).filter((name) => name.startsWith((0, import_node_path.basename)(start))).map((name) => (0, import_node_path.join)((0, import_node_path.dirname)(start), name));
  } catch {
    return [];
  }
}
function removeFolder(folder, log2) {
  try {
    (0, import_node_fs.rmSync)(folder, { recursive: true, force: true });
  } catch (error) {
    log2.warn(`Could not remove ${folder}: ${messageOf(error)}`);
  }
}

// src/runner/environment.ts
var WITHHELD = [
  /^(INPUT|STATE)_/,
  /^ACTIONS_(RUNTIME_|ID_TOKEN_|(CACHE|RESULTS)_URL$)/,
  /^(GITHUB|GH)_(ENTERPRISE_)?TOKEN$/,
  /^GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$/
];
var MIN_TOKEN_LENGTH = 16;
function commandEnv(env) {
  const token = env["INPUT_GITHUB-TOKEN"]?.trim();
  const holdsToken = (value) => !!token && (token.length < MIN_TOKEN_LENGTH ? value.trim() === token : value.includes(token));
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = ""]) => !WITHHELD.some((rule) => rule.test(name)) && !holdsToken(value))
  );
}

// src/runner/process/journal.ts
var import_node_child_process = require("node:child_process");
var import_node_fs2 = require("node:fs");
var UNDO_TIMEOUT_MS = 12e4;
function finishJournal(file, env, log2) {
  let pending;
  try {
    pending = JSON.parse((0, import_node_fs2.readFileSync)(file, "utf8"));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    throw error;
  }
  for (const entry of pending.reverse()) {
    log2.info(`Running ${entry.what}, which was left unfinished.`);
    const { status, stdout, stderr, error } = (0, import_node_child_process.spawnSync)("bash", ["-eo", "pipefail", "-c", entry.command], {
      cwd: entry.cwd ?? "/",
      env: { ...env, ...entry.env },
      encoding: "utf8",
      timeout: UNDO_TIMEOUT_MS,
      killSignal: "SIGKILL"
    });
    log2.output(`${stdout ?? ""}${stderr ?? ""}`);
    if (status !== 0) log2.warn(`Could not finish ${entry.what}: ${error?.message ?? `exit code ${status}`}.`);
  }
  (0, import_node_fs2.rmSync)(file, { force: true });
}

// src/runner/process/self.ts
var isNode24 = process.versions.v8.startsWith("13.");
function onOutputError(handle) {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", (error) => handle(error, stream));
}

// src/runner/process/step.ts
var import_promises = require("node:timers/promises");

// src/runner/process/tree.ts
var import_node_fs3 = require("node:fs");
var HAS_PROC = process.platform === "linux";
function send(target, signal) {
  try {
    return process.kill(target, signal);
  } catch (error) {
    if (codeOf(error) === "ESRCH" || codeOf(error) === "EPERM") return false;
    throw error;
  }
}
function procFile(pid, name) {
  try {
    return (0, import_node_fs3.readFileSync)(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

// src/runner/process/step.ts
var GRACE_MS = 1e4;
var POLL_MS = 50;
function processIdentity(pid) {
  const stat = procFile(String(pid), "stat");
  const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return state && state !== "Z" ? `${pid} ${fields[18]}` : "";
}
async function endStep(identity) {
  const pid = Number.parseInt(identity, 10);
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (processIdentity(pid) !== identity) return;
    send(pid, signal);
    const since = performance.now();
    while (processIdentity(pid) === identity && performance.now() - since < GRACE_MS) await (0, import_promises.setTimeout)(POLL_MS);
  }
}

// src/post.ts
var { STATE_process: step, STATE_journal: journal, STATE_clone: clone } = process.env;
var log = openJobLog();
async function main() {
  if (step) await endStep(step);
  if (journal) finishJournal(journal, commandEnv(process.env), log);
  if (clone) restoreWorkspace(clone, log, { newJob: false });
}
onOutputError(() => void 0);
main().catch((error) => log.warn(`Could not finish the clean-up: ${messageOf(error)}`)).finally(log.resume);
