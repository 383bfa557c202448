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

// src/model/errors.ts
function codeOf(error) {
  return error instanceof Error && "code" in error ? error.code : void 0;
}

// src/runner/process/journal.ts
var UNDO_TIMEOUT_MS = 12e4;
function finishJournal(file, env, log) {
  let pending;
  try {
    pending = JSON.parse((0, import_node_fs.readFileSync)(file, "utf8"));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    throw error;
  }
  for (const entry of pending.reverse()) {
    log.info(`Running ${entry.what}, which was left unfinished.`);
    const { status, stdout, stderr, error } = (0, import_node_child_process.spawnSync)("bash", ["-eo", "pipefail", "-c", entry.command], {
      cwd: entry.cwd ?? "/",
      env: { ...env, ...entry.env },
      encoding: "utf8",
      timeout: UNDO_TIMEOUT_MS,
      killSignal: "SIGKILL"
    });
    log.output(`${stdout ?? ""}${stderr ?? ""}`);
    if (status !== 0) log.warn(`Could not finish ${entry.what}: ${error?.message ?? `exit code ${status}`}.`);
  }
  (0, import_node_fs.rmSync)(file, { force: true });
}

// src/post.ts
var journal = process.env.STATE_journal;
if (journal) {
  const log = openJobLog();
  finishJournal(journal, commandEnv(process.env), log);
  log.resume();
}
