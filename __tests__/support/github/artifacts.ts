import { createHash } from 'node:crypto';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { Refusal } from './server.ts';

const digestOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** Files by name, as bytes or text. */
export function zip(files) {
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export const unzip = (artifact) => unzipSync(artifact.blob.bytes);

/** Adds a finished artifact to a run, as any step of that run could. */
export function addArtifact(hub, run, name, bytes, job = undefined) {
  const artifact = { id: hub.nextId(), name, run, job, attempt: run.attempt, created: hub.now(), expired: false };
  hub.artifacts.push(artifact);
  return overwrite(Object.assign(artifact, { blob: hub.createBlob(bytes, 'application/zip') }), bytes);
}

/** Changes what an artifact holds, as if it had been uploaded so. */
export function overwrite(artifact, bytes) {
  artifact.blob.bytes = bytes;
  return Object.assign(artifact, { size: bytes.length, digest: digestOf(bytes) });
}

/** The Twirp service through which a job reaches the artifacts of its own run. */
export function serveArtifacts(hub) {
  const uploads = new Map();
  const ofRun = ({ run }) => hub.artifacts.filter((artifact) => artifact.run === run && !artifact.expired);

  function named(job, { name, workflow_job_run_backend_id: owner }) {
    const found = ofRun(job).findLast((artifact) => artifact.name === name && (artifact.job?.id ?? '') === owner);
    if (!found) throw new Refusal(404, 'artifact not found');
    return found;
  }

  function refuseTaken(job, name) {
    const clashes = ({ attempt }) => hub.acrossAttempts === 'conflict' || attempt === job.run.attempt;
    if (ofRun(job).some((artifact) => artifact.name === name && clashes(artifact))) {
      throw new Refusal(409, 'an artifact with this name already exists on the workflow run');
    }
  }

  const methods = {
    CreateArtifact(job, { name, expires_at }) {
      if (hub.quotaFull) throw new Refusal(403, 'insufficient usage to create artifact');
      refuseTaken(job, name);
      const blob = hub.createBlob();
      uploads.set(`${job.id} ${name}`, { blob, expires: expires_at });
      return { ok: true, signed_upload_url: blob.url };
    },
    FinalizeArtifact(job, { name, size, hash }) {
      const { blob, expires } = uploads.get(`${job.id} ${name}`) ?? {};
      if (!blob?.bytes) throw new Refusal(404, 'artifact not found');
      if (Number(size) !== blob.bytes.length || hash !== digestOf(blob.bytes)) {
        throw new Refusal(400, 'size or hash differs from the upload');
      }
      // What GitHub answers to a repeated call is not documented, so this gives the less convenient answer.
      refuseTaken(job, name);
      const artifact = Object.assign(addArtifact(hub, job.run, name, blob.bytes, job), { expires });
      return { ok: true, artifact_id: String(artifact.id) };
    },
    ListArtifacts: (job, { name_filter, id_filter }) => ({
      artifacts: hub
        .listed(ofRun(job))
        .filter(({ name, id }) => name === (name_filter ?? name) && id === Number(id_filter ?? id))
        .map((artifact) => ({
          workflow_run_backend_id: String(job.run.id),
          workflow_job_run_backend_id: artifact.job?.id ?? '',
          database_id: String(artifact.id),
          name: artifact.name,
          size: String(artifact.size),
          created_at: artifact.created,
          digest: artifact.digest,
        })),
    }),
    GetSignedArtifactURL: (job, body) => ({ signed_url: named(job, body).blob.url }),
    DeleteArtifact(job, body) {
      const [artifact] = hub.artifacts.splice(hub.artifacts.indexOf(named(job, body)), 1);
      return { ok: true, artifact_id: String(artifact.id) };
    },
  };

  for (const [name, method] of Object.entries(methods)) {
    hub.routes.push([
      'artifact',
      new RegExp(`^POST /twirp/github.actions.results.api.v1.ArtifactService/${name}$`),
      (request) => ({ body: method(hub.jobOf(request), { workflow_job_run_backend_id: '', ...request.json() }) }),
    ]);
  }
}
