import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT, start } from '../cli.ts';
import { parseCommands, parseFileCommands } from './commands.ts';

const FILES = ['OUTPUT', 'STATE', 'ENV', 'PATH', 'STEP_SUMMARY'];
const HURRY = join(import.meta.dirname, 'hurry.cjs');
const read = (path) => (path && existsSync(path) ? readFileSync(path, 'utf8') : undefined);

const OWN_MANIFEST = parse(read(join(ROOT, 'action.yml')));
const manifestOf = (action) => (action === ROOT ? OWN_MANIFEST : parse(read(join(action, 'action.yml'))));

/** The variables that point the clients at the stand-in. */
export const serviceEnv = (hub, job) => ({
  GITHUB_API_URL: hub.url,
  GITHUB_GRAPHQL_URL: `${hub.url}/graphql`,
  ACTIONS_RESULTS_URL: `${hub.url}/`,
  ACTIONS_CACHE_URL: `${hub.url}/`,
  ACTIONS_CACHE_SERVICE_V2: 'true',
  ACTIONS_RUNTIME_TOKEN: job.runtimeToken,
});

const runEnv = (hub, run) => ({
  CI: 'true',
  GITHUB_ACTIONS: 'true',
  GITHUB_ACTION: 'perf',
  GITHUB_ACTOR: run.actor,
  GITHUB_BASE_REF: run.baseRef ?? '',
  GITHUB_HEAD_REF: run.baseRef ? run.headBranch : '',
  GITHUB_EVENT_NAME: run.event,
  GITHUB_JOB: 'perf',
  GITHUB_REF: run.ref,
  GITHUB_REF_NAME: run.ref.replace(/^refs\/\w+\//, ''),
  GITHUB_REF_TYPE: run.ref.startsWith('refs/tags/') ? 'tag' : 'branch',
  GITHUB_REPOSITORY: `${hub.owner}/${hub.repo}`,
  GITHUB_REPOSITORY_ID: '1',
  GITHUB_REPOSITORY_OWNER: hub.owner,
  GITHUB_RETENTION_DAYS: '90',
  GITHUB_RUN_ATTEMPT: String(run.attempt),
  GITHUB_RUN_ID: String(run.id),
  GITHUB_RUN_NUMBER: String(hub.runs.indexOf(run) + 1),
  GITHUB_SERVER_URL: hub.serverUrl,
  GITHUB_SHA: run.sha,
  GITHUB_WORKFLOW: run.workflow,
  RUNNER_OS: 'Linux',
});

/** Every declared input is set, to its default or to nothing. Lists and maps are written as JSON, which is YAML. */
function inputEnv(declared, given, token) {
  const unknown = Object.keys(given).filter((name) => !Object.hasOwn(declared, name));
  if (unknown.length > 0) throw new Error(`action.yml declares no input ${unknown}`);
  return Object.fromEntries(
    Object.entries(declared).map(([name, input]) => {
      const value = given[name] ?? String(input.default ?? '').replace(/\$\{\{ github\.token }}/, token);
      return [`INPUT_${name.toUpperCase()}`, typeof value === 'string' ? value : JSON.stringify(value)];
    }),
  );
}

function startStep(script, files, { env, ...options }) {
  const paths = Object.fromEntries(FILES.map((name) => [`GITHUB_${name}`, `${files}-${name}`]));
  for (const path of Object.values(paths)) writeFileSync(path, '');
  const step = start(script, [], { ...options, env: { ...env, ...paths } });
  const done = step.done.then(({ code, signal, stdout, stderr }) => {
    // The runner reads the two streams in no fixed order, so a stop on one cannot be relied on to cover the other.
    const [out, err] = [parseCommands(stdout), parseCommands(stderr)];
    const commands = [...out.commands, ...err.commands];
    const said = (level) => commands.filter(({ name }) => name === level).map(({ data }) => data);
    const [outputs, state, exported] = ['OUTPUT', 'STATE', 'ENV'].map((name) =>
      parseFileCommands(read(paths[`GITHUB_${name}`]) ?? ''),
    );
    return {
      ...{ code, signal, commands, outputs, state, exported },
      log: stdout + stderr,
      stopped: out.stopped || err.stopped,
      errors: said('error'),
      warnings: said('warning'),
      notices: said('notice'),
      summary: read(paths.GITHUB_STEP_SUMMARY),
    };
  });
  return { ...step, done };
}

/**
 * Runs a job as GitHub's runner does: a checkout, the action's main script, and then its post script. That last has
 * work only after a kill, so otherwise it runs only with `post: true`.
 * `checkout` is another commit, or false for none; `action` is the folder of action.yml; `hurry` loads hurry.cjs;
 * `warm` is as for `start`.
 */
export async function startJob(hub, job, inputs, options = {}) {
  const { checkout = job.run.sha, action = ROOT, env, hurry = true } = options;
  const home = join(hub.dir, job.id);
  const [workspace, temp] = [join(home, 'workspace'), join(home, 'temp')];
  for (const folder of [workspace, temp]) mkdirSync(folder, { recursive: true });
  if (checkout) await hub.git.checkOut(checkout, workspace);
  writeFileSync(join(home, 'event.json'), JSON.stringify(job.run.payload));

  const { inputs: declared = {}, runs } = manifestOf(action);
  const jobEnv = {
    ...runEnv(hub, job.run),
    ...serviceEnv(hub, job),
    ...inputEnv(declared, inputs, job.token),
    GITHUB_EVENT_PATH: join(home, 'event.json'),
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
    RUNNER_TRACKING_ID: `github_${job.id}`,
    /** For a test's benchmarks to leave traces in. */
    JOB_DIR: home,
    ...env,
  };
  const how = { cwd: workspace, env: jobEnv, preload: hurry && HURRY, warm: options.warm && action === ROOT };
  const main = startStep(join(action, runs.main), join(home, 'main'), how);
  job.child = main.child;

  async function finish(result) {
    job.child = undefined;
    const state = Object.fromEntries(Object.entries(result.state).map(([name, value]) => [`STATE_${name}`, value]));
    const step = { cwd: workspace, env: { ...jobEnv, ...state } };
    const runsPost = options.post ?? result.signal !== null;
    const post = runsPost ? await startStep(join(action, runs.post), join(home, 'post'), step).done : undefined;
    const report = read(result.outputs['report-json']);
    return {
      ...result,
      post,
      workspace,
      token: job.token,
      runtimeToken: job.runtimeToken,
      verdict: result.outputs.verdict,
      report: report && JSON.parse(report),
      markdown: read(result.outputs['report-markdown']),
      /** The REST and GraphQL calls that count against the token's limit. */
      calls: hub.requests.filter(({ token }) => token === job.token).map(({ line }) => line),
      uploaded: hub.artifacts.filter((artifact) => artifact.job === job),
      trace,
    };
  }
  const trace = (name) => read(join(home, name));
  return { ...main, trace, done: main.done.then(finish) };
}
