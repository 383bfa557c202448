import { Refusal } from './server.ts';

const MAY_WRITE_DEFAULT_BRANCH = ['push', 'schedule', 'workflow_dispatch', 'repository_dispatch'];

/** The cache service: version 2, and version 1 as GitHub Enterprise Server has it. */
export function serveCache(hub) {
  const defaultRef = () => `refs/heads/${hub.defaultBranch}`;
  const exact = ({ run }, { key, version }) =>
    hub.caches.find((entry) => entry.scope === run.ref && entry.key === key && entry.version === version);

  /** Every key is tried in the run's own scope before any is tried in its base's or the default branch's. */
  function lookUp({ run }, keys, version) {
    for (const scope of [run.ref, `refs/heads/${run.baseRef}`, defaultRef()]) {
      const entries = hub.caches.filter((entry) => entry.done && entry.scope === scope && entry.version === version);
      for (const key of keys) {
        const entry = entries.find((each) => each.key === key) ?? entries.findLast((each) => each.key.startsWith(key));
        if (entry) return Object.assign(entry, { restored: entry.restored + 1 });
      }
    }
    return undefined;
  }

  function reserve(job, { key, version }) {
    if (job.run.ref === defaultRef() && !MAY_WRITE_DEFAULT_BRANCH.includes(job.run.event)) {
      throw new Refusal(403, 'cache write denied: token has no writable scopes');
    }
    if (exact(job, { key, version })) throw new Refusal(409, 'cache entry with the same key already exists');
    const entry = { id: hub.nextId(), scope: job.run.ref, key, version, blob: hub.createBlob(), restored: 0 };
    hub.caches.push(entry);
    return entry;
  }

  function commit(entry, size) {
    if (entry?.blob.bytes?.length !== Number(size)) throw new Refusal(400, 'size differs from the upload');
    return Object.assign(entry, { done: true });
  }

  const byId = (id) => hub.caches.find((entry) => entry.id === Number(id));
  const v2 = (name, method) => [
    'cache',
    new RegExp(`^POST /twirp/github.actions.results.api.v1.CacheService/${name}$`),
    (request) => ({ body: method(hub.jobOf(request), request.json()) }),
  ];
  const v1 = (verb, path, handler) => [
    'cache',
    new RegExp(`^${verb} /_apis/artifactcache/${path}$`),
    (request, id) => handler(hub.jobOf(request), request, id),
  ];

  hub.routes.push(
    v2('CreateCacheEntry', (job, body) => ({ ok: true, signed_upload_url: reserve(job, body).blob.url })),
    v2('FinalizeCacheEntryUpload', (job, body) => ({
      ok: true,
      entry_id: String(commit(exact(job, body), body.size_bytes).id),
    })),
    v2('GetCacheEntryDownloadURL', (job, { key, restore_keys = [], version }) => {
      const entry = lookUp(job, [key, ...restore_keys], version);
      return entry ? { ok: true, signed_download_url: entry.blob.url, matched_key: entry.key } : { ok: false };
    }),
    v1('GET', 'cache', (job, { query }) => {
      const entry = lookUp(job, query.keys.split(','), query.version);
      return entry ? { body: { cacheKey: entry.key, archiveLocation: entry.blob.url } } : { status: 204 };
    }),
    v1('POST', 'caches', (job, request) => ({ status: 201, body: { cacheId: reserve(job, request.json()).id } })),
    // One chunk holds 32 MiB, which is more than any test saves.
    v1('PATCH', 'caches/(\\d+)', (_job, { bytes }, id) => {
      byId(id).blob.bytes = bytes;
      return { status: 204 };
    }),
    v1('POST', 'caches/(\\d+)', (_job, request, id) => {
      commit(byId(id), request.json().size);
      return { status: 204 };
    }),
  );
}
