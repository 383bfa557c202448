import { openJobLog } from './action/job-log.ts';
import { restoreWorkspace } from './runner/checkout/swap.ts';
import { commandEnv } from './runner/environment.ts';
import { finishJournal } from './runner/process/journal.ts';

// The runner hands a step's saved state to its post step in these variables.
const { STATE_journal: journal, STATE_clone: clone } = process.env;
const log = openJobLog();
// A `teardown` comes first, since it belongs to the commit that is in the workspace.
if (journal) finishJournal(journal, commandEnv(process.env), log);
if (clone) restoreWorkspace(clone, log, { newJob: false });
log.resume();
