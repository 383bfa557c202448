import { createRun } from './runs.ts';
import { BOT, pullJson } from './shapes.ts';

/** Opens a pull request with one commit. `owner` makes it come from that user's fork. */
export function openPull(hub, changes, options = {}) {
  const number = hub.pulls.length + 1;
  const { base = hub.defaultBranch, branch = `change-${number}`, owner = hub.owner, author = 'author' } = options;
  const tip = () => hub.branches.get(pull.base);
  const ontoBase = (parents, message) => hub.git.commit(parents, hub.git.changesOf(parents[0], pull.head), message);

  function setLabel(event, name, actor) {
    pull.labels = [...pull.labels.filter((label) => label !== name), ...(event === 'labeled' ? [name] : [])];
    pull.events.push({ id: hub.nextId(), event, actor, label: { name }, created_at: hub.now() });
    return pull.trigger(event, { actor, payload: { label: { name } } });
  }

  const pull = {
    number,
    base,
    branch,
    owner,
    author,
    state: 'open',
    merged: false,
    head: hub.branches.get(base),
    // It stays as it was at opening, which GitHub's is reported to do for hours.
    baseSha: hub.branches.get(base),
    labels: [],
    events: [],
    comments: [],

    commit(more) {
      pull.head = hub.git.commit([pull.head], more, `Change ${branch}`);
      if (owner === hub.owner) hub.branches.set(branch, pull.head);
      return pull;
    },
    /** The run for the present head, on its test merge with the present tip of the base. */
    trigger(action = 'synchronize', { payload, ...facts } = {}) {
      const parents = [tip(), pull.head];
      if (String(hub.git.commits.get(pull.mergeSha)?.parents) !== String(parents)) {
        pull.mergeSha = ontoBase(parents, `Merge ${pull.head} into ${tip()}`);
      }
      return createRun(hub, {
        event: 'pull_request',
        sha: pull.mergeSha,
        ref: `refs/pull/${number}/merge`,
        baseRef: pull.base,
        headSha: pull.head,
        headBranch: branch,
        headOwner: owner,
        actor: author,
        readOnly: owner !== hub.owner || author === 'dependabot[bot]',
        payload: { action, number, pull_request: pullJson(hub, pull), ...payload },
        ...facts,
      });
    },
    job: (inputs, jobOptions) => pull.trigger().job(inputs, jobOptions),
    push: (more) => pull.commit(more).trigger(),
    label: (name, actor = 'maintainer') => setLabel('labeled', name, actor),
    unlabel: (name, actor = 'maintainer') => setLabel('unlabeled', name, actor),

    /** The merge queue's run, on top of the run of the entry `behind` which this one waits. */
    enqueue({ behind, squash = false, rebase = false } = {}) {
      const base_sha = behind?.sha ?? tip();
      const sha =
        squash || rebase
          ? ontoBase([base_sha], `Change ${branch}${rebase ? '' : ` (#${number})`}`)
          : ontoBase([base_sha, pull.head], `Merge pull request #${number} from ${owner}/${branch}`);
      const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${number}-${base_sha}`;
      const merge_group = { base_sha, base_ref: `refs/heads/${pull.base}`, head_sha: sha, head_ref: ref };
      return createRun(hub, { event: 'merge_group', sha, ref, payload: { action: 'checks_requested', merge_group } });
    },
    /** Merges, and gives the run for the push to the base. */
    merge({ message = `Merge pull request #${number} from ${owner}/${branch}` } = {}) {
      pull.mergeSha = ontoBase([tip(), pull.head], message);
      hub.branches.set(pull.base, pull.mergeSha);
      Object.assign(pull, { state: 'closed', merged: true });
      return hub.trigger('push', { branch: pull.base });
    },

    say(login, body) {
      pull.comments.push({ id: hub.nextId(), author: login, body, created: hub.now() });
      return pull.comments.at(-1);
    },
    /** The text of the action's comment. Throws unless there is exactly one. */
    get comment() {
      const own = pull.comments.filter((comment) => comment.author === BOT);
      if (own.length !== 1) throw new Error(`expected one comment by ${BOT}, and found ${own.length}`);
      return own[0].body;
    },
  };
  hub.pulls.push(pull);
  return pull.commit(changes);
}
