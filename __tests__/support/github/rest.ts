import { Refusal } from './server.ts';
import { artifactJson, commentJson, commitJson, pullJson, repositoryJson, runJson, userJson } from './shapes.ts';

/** The limit that GitHub's own error names. The real one is reported to be higher. */
const COMMENT_LIMIT = 65_536;

function found(thing) {
  if (!thing) throw new Refusal(404, 'Not Found');
  return thing;
}

/** The REST endpoints that the action uses, each behind the permission that GitHub asks for. */
export function serveRest(hub) {
  function authorize(request, need) {
    const job = hub.jobs.find(({ token }) => token === request.token);
    if (!job) throw new Refusal(401, 'Bad credentials');
    const [scope, level] = need.split(': ');
    if (scope !== 'metadata' && ![level, 'write'].includes(job.permissions[scope])) {
      throw new Refusal(403, 'Resource not accessible by integration', {
        'x-accepted-github-permissions': `${scope.replace('-', '_')}=${level}`,
      });
    }
    return job;
  }

  function route(line, need, handler) {
    const [verb, path = ''] = line.split(' ');
    hub.routes.push([
      'rest',
      new RegExp(`^${verb} /repos/${hub.owner}/${hub.repo}${path}$`),
      (request, ...groups) => handler({ ...request, job: authorize(request, need) }, ...groups),
    ]);
  }

  function paged({ path, query }, items, shape, key = undefined) {
    const [page, size] = [Number(query.page ?? 1), Math.min(Number(query.per_page ?? 30), 100)];
    const link = (to, rel) => `<${hub.url}${path}?${new URLSearchParams({ ...query, page: to })}>; rel="${rel}"`;
    const last = Math.ceil(items.length / size);
    const shown = items.slice((page - 1) * size, page * size).map(shape);
    return {
      headers: page < last ? { link: `${link(page + 1, 'next')}, ${link(last, 'last')}` } : {},
      body: key ? { total_count: items.length, [key]: shown } : shown,
    };
  }

  /** As in git, a tag wins over a branch of the same name. */
  function commitAt(ref = hub.defaultBranch) {
    const name = ref.replace(/^(refs\/)?heads\//, '');
    const sha = (name === ref && hub.tags.get(ref)) || hub.branches.get(name) || ref;
    return [...hub.git.commits.values()].find((commit) => sha.length >= 7 && commit.sha.startsWith(sha));
  }

  const pullAt = (number) => found(hub.pulls.find((pull) => pull.number === Number(number)));
  const runAt = (id) => found(hub.runs.find((run) => run.id === Number(id)));
  const artifactAt = (id) => found(hub.artifacts.find((artifact) => artifact.id === Number(id)));

  function artifacts(request, all) {
    const named = all.filter(({ name }) => name === (request.query.name ?? name));
    return paged(request, hub.listed(named), (artifact) => artifactJson(hub, artifact), 'artifacts');
  }

  /** A file that goes with its content under another name is a rename. */
  function filesOf(base, head) {
    const changes = Object.entries(hub.git.changesOf(base, head));
    const before = hub.git.mergeBase(base, head).files;
    const from = (content) => changes.find(([path, now]) => now === null && before[path] === content)?.[0];
    const files = changes.map(([filename, content]) => ({ filename, previous_filename: from(content) }));
    return files.filter(({ filename }) => !files.some((file) => file.previous_filename === filename));
  }

  function bodyOf(request) {
    const { body } = request.json();
    if (body.length > COMMENT_LIMIT)
      throw new Refusal(422, `Body is too long (maximum is ${COMMENT_LIMIT} characters)`);
    return body;
  }

  route('GET', 'metadata: read', () => ({ body: repositoryJson(hub) }));

  route('GET /commits', 'contents: read', (request) =>
    paged(request, hub.git.ancestors(found(commitAt(request.query.sha)).sha), commitJson),
  );
  route('GET /commits/(\\w+)/pulls', 'pull-requests: read', (request, sha) => {
    const pulls = hub.pulls.filter((pull) => pull.merged && [pull.mergeSha, ...(pull.rebased ?? [])].includes(sha));
    return paged(request, pulls, (pull) => pullJson(hub, pull));
  });
  route('GET /commits/(.+)', 'contents: read', (_request, ref) => {
    if (!commitAt(ref)) throw new Refusal(422, `No commit found for SHA: ${ref}`);
    return { body: commitJson(commitAt(ref)) };
  });
  route('GET /compare/(.+)\\.\\.\\.(.+)', 'contents: read', ({ query }, ...refs) => {
    const [base, head] = refs.map((ref) => hub.git.ancestors(found(commitAt(ref)).sha));
    const ahead = head.filter((commit) => !base.includes(commit)).reverse();
    const behind = base.filter((commit) => !head.includes(commit));
    const status = ahead.length ? (behind.length ? 'diverged' : 'ahead') : behind.length ? 'behind' : 'identical';
    const body = {
      status,
      files: filesOf(base[0].sha, head[0].sha).slice(0, 300),
      ahead_by: ahead.length,
      behind_by: behind.length,
      total_commits: ahead.length,
      base_commit: commitJson(base[0]),
      merge_base_commit: commitJson(found(hub.git.mergeBase(base[0].sha, head[0].sha))),
      commits: ahead.slice(0, Number(query.per_page ?? 250)).map(commitJson),
    };
    return { body };
  });
  route('GET /contents/(.+)', 'contents: read', ({ query, headers }, path) => {
    const bytes = Buffer.from(found(found(commitAt(query.ref)).files[path]));
    if (headers.accept.includes('raw')) {
      return { body: bytes, headers: { 'content-type': 'application/vnd.github.raw; charset=utf-8' } };
    }
    const content = bytes.toString('base64').replace(/.{1,60}/g, '$&\n');
    return { body: { type: 'file', path, size: bytes.length, encoding: 'base64', content } };
  });

  route('GET /actions/artifacts', 'actions: read', (request) => artifacts(request, hub.artifacts));
  route('GET /actions/artifacts/(\\d+)/zip', 'actions: read', (_request, id) => {
    if (artifactAt(id).expired) throw new Refusal(410, 'Artifact has expired');
    return { status: 302, headers: { location: artifactAt(id).blob.url } };
  });
  route('GET /actions/caches', 'actions: read', (request) => {
    const { key = '', ref } = request.query;
    const entries = hub.caches.filter((one) => one.done && one.key.startsWith(key) && one.scope === (ref ?? one.scope));
    return paged(request, entries, ({ id, key, scope }) => ({ id, key, ref: scope }), 'actions_caches');
  });
  route('GET /actions/runs/(\\d+)', 'actions: read', (_request, id) => ({ body: runJson(hub, runAt(id)) }));
  route('GET /actions/runs', 'actions: read', (request) => {
    const { head_sha, branch, event } = request.query;
    const runs = hub.runs
      .filter((run) => (event ? run.event === event : branch ? run.headBranch === branch : run.headSha === head_sha))
      .reverse();
    return paged(request, runs, (run) => runJson(hub, run), 'workflow_runs');
  });
  route('GET /actions/runs/(\\d+)/jobs', 'actions: read', (request, id) => {
    const jobs = hub.jobs.filter(({ run }) => run === runAt(id));
    return paged(request, jobs, ({ child }) => ({ name: 'perf', status: child ? 'in_progress' : 'completed' }), 'jobs');
  });
  route('GET /actions/runs/(\\d+)/artifacts', 'actions: read', (request, id) => {
    const run = runAt(id);
    return artifacts(
      request,
      hub.artifacts.filter((artifact) => artifact.run === run),
    );
  });

  route('GET /pulls', 'pull-requests: read', (request) => {
    const { head, state = 'open' } = request.query;
    const pulls = hub.pulls.filter(
      (pull) => [pull.state, 'all'].includes(state) && [`${pull.owner}:${pull.branch}`, undefined].includes(head),
    );
    return paged(request, pulls.reverse(), (pull) => pullJson(hub, pull));
  });
  route('GET /pulls/(\\d+)', 'pull-requests: read', (_request, number) => ({ body: pullJson(hub, pullAt(number)) }));
  route('GET /pulls/(\\d+)/files', 'pull-requests: read', (request, number) => {
    const { base, head } = pullAt(number);
    return paged(request, filesOf(hub.branches.get(base), head).slice(0, 3000), (file) => file);
  });
  // Issues are numbered from 101, which tells them from pull requests.
  const issueAt = (number) => found(hub.issues.find((issue) => issue.number === Number(number)));
  const issueJson = (issue) => ({ ...issue, user: userJson(issue.author), comments: issue.comments.length });
  route('GET /issues', 'issues: read', (request) => {
    const { labels, state = 'open' } = request.query;
    const issues = hub.issues.filter(
      (issue) => [issue.state, 'all'].includes(state) && (!labels || issue.labels.includes(labels)),
    );
    return paged(request, issues.reverse(), issueJson);
  });
  route('POST /issues', 'issues: write', (request) => {
    const own = { number: 101 + hub.issues.length, state: 'open', author: request.job.login, comments: [] };
    hub.issues.push({ labels: [], ...request.json(), body: bodyOf(request), ...own });
    return { status: 201, body: issueJson(hub.issues.at(-1)) };
  });
  route('PATCH /issues/(1\\d\\d)', 'issues: write', (request, number) => ({
    body: issueJson(Object.assign(issueAt(number), request.json())),
  }));
  route('POST /issues/(1\\d\\d)/comments', 'issues: write', (request, number) => {
    issueAt(number).comments.push(bodyOf(request));
    return { status: 201, body: { id: hub.nextId() } };
  });
  route('GET /issues/(\\d+)/events', 'pull-requests: read', (request, number) =>
    paged(request, pullAt(number).events, (event) => ({ ...event, actor: userJson(event.actor) })),
  );
  route('GET /issues/(\\d+)/comments', 'pull-requests: read', (request, number) =>
    paged(request, pullAt(number).comments, (comment) => commentJson(hub, pullAt(number), comment)),
  );
  route('POST /issues/(\\d+)/comments', 'pull-requests: write', (request, number) => {
    const pull = pullAt(number);
    return { status: 201, body: commentJson(hub, pull, pull.say(request.job.login, bodyOf(request))) };
  });
  // Write access lets a token edit anyone's comment, so picking the right one is up to the caller.
  route('PATCH /issues/comments/(\\d+)', 'pull-requests: write', (request, id) => {
    const isIt = (comment) => comment.id === Number(id);
    const pull = found(hub.pulls.find(({ comments }) => comments.some(isIt)));
    return { body: commentJson(hub, pull, Object.assign(pull.comments.find(isIt), { body: bodyOf(request) })) };
  });
  route('DELETE /issues/comments/(\\d+)', 'pull-requests: write', (_request, id) => {
    const pull = found(hub.pulls.find(({ comments }) => comments.some((comment) => comment.id === Number(id))));
    pull.comments = pull.comments.filter((comment) => comment.id !== Number(id));
    return { status: 204 };
  });

  hub.routes.push([
    'rest',
    /^POST \/graphql$/,
    (request) => {
      if (!/viewer\s*{\s*login\s*}/.test(request.json().query)) throw new Error('only the viewer query is served');
      return { body: { data: { viewer: { login: authorize(request, 'metadata: read').login } } } };
    },
  ]);
}
