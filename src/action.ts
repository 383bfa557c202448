import { tmpdir } from 'node:os';
import { getInput, saveState, setFailed, setOutput } from '@actions/core';
import { openContext } from './action/context.ts';
import { readInputs } from './action/inputs.ts';
import { openJobLog } from './action/job-log.ts';
import { runAction } from './action/modes.ts';
import { readJob } from './github/event.ts';
import { codeOf, messageOf } from './model/errors.ts';
import { onCancellation, onOutputError } from './runner/process/self.ts';
import { processIdentity } from './runner/process/step.ts';

const { env } = process;
const log = openJobLog();

// No signal reaches a cancelled step in a container. All that it sees is that the runner has stopped reading.
const abandoned = new AbortController();
onOutputError((error) => {
  if (codeOf(error) === 'EPIPE') abandoned.abort();
});

async function main(): Promise<void> {
  const job = readJob(env, env.RUNNER_TEMP || tmpdir());
  const inputs = readInputs(getInput, job.workspace);
  const signal = AbortSignal.any([onCancellation(), abandoned.signal]);
  saveState('process', processIdentity(process.pid));
  if (await runAction(openContext({ inputs, job, log, env, signal }))) process.exitCode = 1;
}

main()
  .catch((error) => {
    log.resume();
    setFailed(messageOf(error));
    setOutput('verdict', 'error');
    setOutput('inconclusive', false);
    setOutput('regressions', 0);
    setOutput('slowdowns', 0);
  })
  // After a failed download the clients leave its socket open, which would keep the job waiting for minutes.
  .finally(() => process.stdout.write('', () => process.exit()));
