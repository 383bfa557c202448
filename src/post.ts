import { openJobLog } from './action/job-log.ts';
import { commandEnv } from './runner/environment.ts';
import { finishJournal } from './runner/process/journal.ts';

// The runner hands a step's saved state to its post step in this variable.
const journal = process.env.STATE_journal;
if (journal) {
  const log = openJobLog();
  finishJournal(journal, commandEnv(process.env), log);
  log.resume();
}
