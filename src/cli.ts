#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { addAb } from './cli/ab.ts';
import { addBacktest } from './cli/backtest.ts';
import { addBisect } from './cli/bisect.ts';
import type { Console } from './cli/console.ts';
import { addExplain } from './cli/explain.ts';
import { addFileCommands } from './cli/files.ts';
import { addHardware } from './cli/hardware.ts';
import { addImport } from './cli/import.ts';
import { addInit } from './cli/init.ts';
import { addReport } from './cli/report.ts';
import { addRun } from './cli/run.ts';
import { serverLogs } from './cli/server-log.ts';
import { codeOf, InputError } from './model/errors.ts';
import { onCancellation, onOutputError } from './runner/process/self.ts';

const [GATE_FAILED, BAD_INPUT] = [1, 2];

// A git hook has these set. A `git reset` in a side's build would then act on the user's repository.
for (const name of ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE']) delete process.env[name];

let midLine = false;
const say = (line: string): void => {
  process.stderr.write(`${midLine ? '\n' : ''}${line}\n`);
  midLine = false;
};

onOutputError((error, stream) => {
  // A reader that has seen enough, such as `head`, is no fault.
  if (stream !== process.stdout || codeOf(error) === 'EPIPE' || codeOf(error) === 'EIO') return;
  say(`Error: standard output could not be written: ${error.message}`);
  process.exitCode = BAD_INPUT;
});

const console: Console = {
  log: {
    info: say,
    warn: (line): void => say(`Warning: ${line}`),
    section: serverLogs(say),
    output(text): void {
      process.stderr.write(text);
      if (text) midLine = !text.endsWith('\n');
    },
  },
  cancellation: onCancellation,
  answer({ json, text, failed }, options): void {
    process.stdout.write(options.json ? `${JSON.stringify(json)}\n` : text());
    if (failed) process.exitCode = GATE_FAILED;
  },
};

const program = new Command('perf-regression')
  .description(`${description}.\nExit codes: 0 the gate passed, 1 it failed, 2 bad usage, config or input.`)
  .version(version)
  .exitOverride();
for (const add of [
  addRun,
  addAb,
  addBisect,
  addFileCommands,
  addExplain,
  addHardware,
  addBacktest,
  addImport,
  addInit,
  addReport,
])
  add(program, console);

program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError && error.exitCode === 0)) process.exitCode = BAD_INPUT;
  if (error instanceof InputError) say(`Error: ${error.message}`);
  else if (!(error instanceof CommanderError)) say(error instanceof Error ? String(error.stack) : String(error));
});
