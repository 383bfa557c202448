import { openJobLog } from './action/job-log.ts';
import { messageOf } from './model/errors.ts';
import { commandEnv } from './runner/environment.ts';
import { finishJournal } from './runner/process/journal.ts';
import { onOutputError } from './runner/process/self.ts';
import { endStep } from './runner/process/step.ts';

// The runner hands a step's saved state to its post step in these variables.
const { STATE_process: step, STATE_journal: journal } = process.env;
const log = openJobLog();

async function main(): Promise<void> {
  if (step) await endStep(step);
  if (journal) finishJournal(journal, commandEnv(process.env), log);
}

onOutputError(() => undefined);
main()
  .catch((error) => log.warn(`Could not finish the clean-up: ${messageOf(error)}`))
  .finally(log.resume);
