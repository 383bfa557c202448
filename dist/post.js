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
  function command(name, message) {
    resume();
    process.stdout.write(`::${name}::${message.replace(/[%\r\n]/g, encodeURIComponent)}
`);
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
    warn: (line) => command("warning", line),
    section(title) {
      const held = [];
      const close = () => {
        if (held.length === 0) return;
        command("group", title);
        output(held.splice(0).join(""));
        command("endgroup", "");
      };
      return { output: (text) => held.push(text), close };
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
var import_node_fs = require("node:fs");
var UNDO_TIMEOUT_MS = 12e4;
function finishJournal(file, env, log2) {
  (0, import_node_fs.rmSync)(`${file}.new`, { force: true });
  let pending;
  try {
    pending = JSON.parse((0, import_node_fs.readFileSync)(file, "utf8"));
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
  (0, import_node_fs.rmSync)(file, { force: true });
}

// src/runner/process/self.ts
function onOutputError(handle) {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", (error) => handle(error, stream));
}

// src/runner/process/step.ts
var import_promises = require("node:timers/promises");

// src/runner/process/tree.ts
var import_node_fs2 = require("node:fs");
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
    return (0, import_node_fs2.readFileSync)(`/proc/${pid}/${name}`, "latin1");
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
var { STATE_process: step, STATE_journal: journal } = process.env;
var log = openJobLog();
async function main() {
  if (step) await endStep(step);
  if (journal) finishJournal(journal, commandEnv(process.env), log);
}
onOutputError(() => void 0);
main().catch((error) => log.warn(`Could not finish the clean-up: ${messageOf(error)}`)).finally(log.resume);
