import { openProbe, outputOf } from '../devices/probe.ts';

/** A job of this user, as `squeue` lists it. Slurm remembers one for some minutes after it has ended. */
export interface Job {
  id: string;
  /** `PENDING`, `RUNNING`, `TIMEOUT` and so on. */
  state: string;
  /** Why it waits. */
  reason: string;
  /** Empty if it has never left the queue. */
  nodes: string;
  /** The session id of the process that submitted it. */
  session: number;
  directory: string;
}

/** Runs one of Slurm's tools, without the variables that make it pass over jobs. It throws if the tool fails. */
export async function slurmTool(env: NodeJS.ProcessEnv, tool: string, ...args: string[]): Promise<string> {
  const unfiltered = Object.fromEntries(Object.entries(env).filter(([name]) => !/^(SQUEUE|SCANCEL)_/.test(name)));
  return outputOf(await openProbe(undefined, unfiltered, {}).run(tool, ...args));
}

export async function listJobs(env: NodeJS.ProcessEnv): Promise<Job[]> {
  const format = '--Format=JobID:|,State:|,Reason:|,NodeList:|,AllocSID:|,WorkDir:|';
  const listing = await slurmTool(env, 'squeue', '--me', '--all', '--noheader', '--states=all', format);
  return (listing.match(/.+/g) ?? []).map((line) => {
    const [id = '', state = '', reason = '', nodes = '', session, directory = ''] = line.split('|');
    return { id, state, reason, nodes, session: Number(session), directory };
  });
}
