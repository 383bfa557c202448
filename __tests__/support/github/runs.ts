import { addArtifact } from './artifacts.ts';
import { startJob } from './runner.ts';
import { BOT, repositoryJson, runJson, userJson } from './shapes.ts';

const README_PERMISSIONS = { contents: 'read', actions: 'read', 'pull-requests': 'write' };

/** One run of a workflow. `sha` and `ref` are what its jobs see; `headSha` and `headBranch` are what REST says. */
export function createRun(hub, { payload, ...facts }) {
  const run = {
    id: hub.nextId(),
    attempt: 1,
    workflow: 'perf',
    /** Its status until a job starts. It is `pending` while another run has its `concurrency` group. */
    unstarted: 'queued',
    actor: 'author',
    created: hub.now(),
    headSha: facts.sha,
    headBranch: facts.ref.replace(/^refs\/(heads|tags)\//, ''),
    headOwner: hub.owner,
    ...facts,

    /** Issues one job's tokens. Naming any permission sets the others to none. */
    admit({ permissions = README_PERMISSIONS, login = BOT } = {}) {
      const id = `job-${hub.nextId()}`;
      const claims = JSON.stringify({ scp: `Actions.GenericRead:0 Actions.Results:${run.id}:${id}` });
      const granted = Object.entries(permissions).map(([scope, level]) => [scope, run.readOnly ? 'read' : level]);
      const job = {
        id,
        run,
        login,
        permissions: Object.fromEntries(granted),
        token: `ghs_secret_of_${id}`,
        runtimeToken: `e30.${Buffer.from(claims).toString('base64url')}.unsigned`,
      };
      hub.jobs.push(job);
      return job;
    },
    /** Starts a job whose one step is the action. See `startJob` for the options. */
    start: (inputs = {}, options = {}) => startJob(hub, run.admit(options), { ...hub.inputs, ...inputs }, options),
    job: async (inputs, options) => (await run.start(inputs, { warm: true, ...options })).done,
    upload: (name, bytes) => addArtifact(hub, run, name, bytes),
    artifacts: () => hub.artifacts.filter((artifact) => artifact.run === run),

    /** Begins the next attempt. Only "Re-run all jobs" is reported to make earlier artifacts vanish. */
    rerun({ all = true } = {}) {
      if (all && hub.acrossAttempts === 'vanish') hub.artifacts = hub.artifacts.filter((each) => each.run !== run);
      return Object.assign(run, { attempt: run.attempt + 1, conclusion: undefined });
    },
    /** Ends this run, and gives the `workflow_run` run that follows it. */
    complete(conclusion = 'success') {
      run.conclusion = conclusion;
      const next = hub.trigger('workflow_run', { payload: { action: 'completed', workflow_run: runJson(hub, run) } });
      return Object.assign(next, { workflow: 'perf-comment' });
    },
  };
  run.payload = { ...payload, repository: repositoryJson(hub), sender: userJson(run.actor) };
  hub.runs.push(run);
  return run;
}
