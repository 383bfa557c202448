import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveArtifacts } from './artifacts.ts';
import { serveBlobs } from './blobs.ts';
import { serveCache } from './cache.ts';
import { bareRepository } from './git.ts';
import { openPull } from './pulls.ts';
import { serveRest } from './rest.ts';
import { createRun } from './runs.ts';
import { listen, Refusal, seeded } from './server.ts';

/**
 * A stand-in for GitHub on loopback: one repository with its runs, artifacts, cache and pull requests.
 * With `sameIds`, the same changes make the same commits at any time.
 */
export async function startHub({ sameIds = false } = {}) {
  const server = await listen();
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'perf-hub-')));
  let lastId = 1000;
  let lastSecond = 0;

  /** GitHub's times have whole seconds. These never tie, so a story's order does not depend on the machine's speed. */
  function now() {
    lastSecond = Math.max(lastSecond + 1, Math.floor(Date.now() / 1000));
    return new Date(lastSecond * 1000).toISOString().replace('.000', '');
  }

  const hub = {
    ...server,
    dir,
    now,
    nextId: () => ++lastId,
    git: bareRepository(join(dir, 'origin.git'), now, { sameIds }),
    createBlob: serveBlobs(server),
    owner: 'org',
    repo: 'engine',
    branches: new Map(),
    tags: new Map(),
    pulls: [],
    issues: [],
    runs: [],
    jobs: [],
    artifacts: [],
    caches: [],

    // A test may change these.
    defaultBranch: 'main',
    /** Any other host makes the clients take this for GitHub Enterprise Server. */
    serverUrl: 'https://github.com',
    /** What becomes of an artifact's name in a later attempt: `coexist`, `conflict` or `vanish`. All are reported. */
    acrossAttempts: 'coexist',
    quotaFull: false,
    /** A seed, with which artifacts are listed in a random order instead of newest first. */
    shuffle: undefined,
    /** Given to every job. */
    inputs: {},

    listed(artifacts) {
      if (hub.shuffle === undefined) return artifacts.toReversed();
      const random = seeded(hub.shuffle);
      const ranks = new Map(artifacts.map((artifact) => [artifact, random()]));
      return artifacts.toSorted((a, b) => ranks.get(a) - ranks.get(b));
    },
    jobOf({ token }) {
      const job = hub.jobs.find(({ runtimeToken }) => runtimeToken === token);
      if (!job) throw new Refusal(401, 'invalid runtime token');
      return job;
    },

    /** A commit that starts no run. A new branch starts from the default branch. */
    commit(changes = {}, branch = hub.defaultBranch) {
      const parent = hub.branches.get(branch) ?? hub.branches.get(hub.defaultBranch);
      hub.branches.set(branch, hub.git.commit(parent ? [parent] : [], changes, `Change ${branch}`));
      return hub.branches.get(branch);
    },
    /** A run on the tip of a branch. */
    trigger(event, { branch = hub.defaultBranch, ...facts } = {}) {
      const { sha = hub.branches.get(branch), ref = `refs/heads/${branch}` } = facts;
      const payload = { push: { ref, after: sha }, workflow_dispatch: { ref, inputs: {} } }[event];
      return createRun(hub, { event, sha, ref, payload, ...facts });
    },
    push(changes = {}, branch = hub.defaultBranch) {
      hub.commit(changes, branch);
      return hub.trigger('push', { branch });
    },
    pushTag(name, sha) {
      hub.tags.set(name, sha);
      hub.git.tag(name, sha);
      return hub.trigger('push', { sha, ref: `refs/tags/${name}` });
    },
    openPull: (changes = {}, options = {}) => openPull(hub, changes, options),
    expire(artifacts = hub.artifacts) {
      for (const artifact of artifacts) artifact.expired = true;
    },
    close() {
      for (const job of hub.jobs) job.child?.kill('SIGKILL');
      server.close();
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  for (const serve of [serveArtifacts, serveCache, serveRest]) serve(hub);
  return hub;
}
