import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import client from '@actions/artifact';
import { globSync } from 'tinyglobby';
import { fromBufferPromise } from 'yauzl';
import { InputError, messageOf } from '../model/errors.ts';
import { type Api, httpStatus, isRateLimit, whileListed } from './api.ts';
import { transferDeadline, withDeadline } from './deadline.ts';
import { retrying, TRIES } from './retry.ts';

/** An artifact, as a listing describes it. */
export interface Artifact {
  id: number;
  name: string;
  size: number;
  /** By GitHub's clock. Ids do not rise with time. */
  created: string;
  digest: string | undefined;
}

export interface Upload {
  name: string;
  file: string;
  text: string;
}

/** Artifacts of one text file each, except those of `createFromFolder`. */
export interface Artifacts {
  /** This run's, of every attempt. It costs no REST call. */
  own(): Promise<Artifact[]>;
  /**
   * The text of the artifact's one JSON file. `from` says whether it is this run's. Throws an InputError for one that
   * is corrupt, or unpacks to over `limit` bytes. Nothing in it is written out under a name of its choosing.
   */
  read(artifact: Artifact, from: 'this run' | 'any run', limit: number): Promise<string>;
  /** Returns the id; undefined when this run already has an artifact of that name. */
  create(upload: Upload): Promise<number | undefined>;
  /** Takes the place of an artifact of that name, which an earlier attempt or a request that was cut short left. */
  replace(upload: Upload): Promise<number>;
  /** All the files in a folder, under a name that this run does not have yet. Returns the id. */
  createFromFolder(name: string, folder: string): Promise<number | undefined>;
}

/** The download may be at fault and not the artifact, so it is tried again. */
class DigestError extends InputError {}

/** An archive is held in memory beside its content, and deflate packs these files to about a third. */
const MIN_PACKING = 2;

/** Our artifacts have one file, so an archive of many is not worth searching. */
const MAX_ENTRIES = 100;

/** The text of an archive's first JSON file. The reader stops at the size that the archive declares, true or not. */
async function unzipJson(zip: Buffer, source: string, limit: number): Promise<string> {
  try {
    const archive = await fromBufferPromise(zip);
    for await (const entry of archive.entryCount <= MAX_ENTRIES ? archive.eachEntry() : []) {
      if (!entry.fileName.endsWith('.json')) continue;
      if (entry.uncompressedSize > limit)
        throw new InputError(`${source} unpacks to over the limit of ${limit / 2 ** 20} MiB.`);
      const content = Buffer.allocUnsafe(entry.uncompressedSize);
      let length = 0;
      for await (const chunk of await archive.openReadStreamPromise(entry)) length += chunk.copy(content, length);
      return content.toString('utf8', 0, length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source} is corrupt: it is not a whole zip file (${messageOf(error)}).`);
  }
  throw new InputError(`${source} is corrupt: it holds no JSON file.`);
}

/** The client retries a server's errors, but neither a dropped connection nor the REST call for a download's address. */
function transfer<T>(work: () => Promise<T>, bytes = 0): Promise<T> {
  const dropped = (error: Error): boolean =>
    error.message.includes('Unable to make request') || error instanceof DigestError;
  return retrying(
    () => withDeadline(work(), transferDeadline(bytes)),
    (error) => dropped(error) || (httpStatus(error) ?? 0) >= 500 || isRateLimit(error),
  );
}

export function openArtifacts(api: Api, options: { temp: string; retentionDays: number | undefined }): Artifacts {
  const findBy = { token: api.token, repositoryOwner: api.repo.owner, repositoryName: api.repo.repo, workflowRunId: 0 };
  const settings = { compressionLevel: 1, ...(options.retentionDays && { retentionDays: options.retentionDays }) };

  async function inFolder<T>(bytes: number, work: (folder: string) => Promise<T>): Promise<T> {
    const folder = mkdtempSync(join(options.temp, 'perf-artifact-'));
    try {
      return await transfer(() => work(folder), bytes);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  async function read(artifact: Artifact, from: 'this run' | 'any run', limit: number): Promise<string> {
    const source = `The artifact ${artifact.name} (id ${artifact.id})`;
    if (artifact.size > limit / MIN_PACKING)
      throw new InputError(`${source} is over the limit of ${limit / MIN_PACKING / 2 ** 20} MiB.`);
    return inFolder(artifact.size, async (path) => {
      const expectedHash = artifact.digest;
      const wanted = {
        path,
        skipDecompress: true,
        ...(expectedHash && { expectedHash }),
        ...(from === 'any run' && { findBy }),
      };
      const { digestMismatch } = await whileListed(
        () => client.downloadArtifact(artifact.id, wanted),
        `the artifact ${artifact.id}`,
      );
      if (digestMismatch) throw new DigestError(`${source} is corrupt: it does not match its digest.`);
      const [file] = readdirSync(path);
      return unzipJson(file ? readFileSync(join(path, file)) : Buffer.alloc(0), source, limit);
    });
  }

  async function create({ name, file, text }: Upload): Promise<number | undefined> {
    try {
      return await inFolder(text.length, async (folder) => {
        writeFileSync(join(folder, file), text);
        return (await client.uploadArtifact(name, [join(folder, file)], folder, settings)).id ?? 0;
      });
    } catch (error) {
      if (messageOf(error).includes('(409)')) return undefined;
      throw error;
    }
  }

  async function replace(upload: Upload): Promise<number> {
    for (let tries = 0; tries < TRIES; tries++) {
      const id = await create(upload);
      if (id !== undefined) return id;
      await transfer(() => client.deleteArtifact(upload.name)).catch((error) => {
        if (!(error instanceof Error && error.name === 'ArtifactNotFoundError')) throw error;
      });
    }
    throw new Error(`this run already has an artifact named ${upload.name}, which could not be replaced`);
  }

  return {
    own: async (): Promise<Artifact[]> =>
      (await transfer(() => client.listArtifacts())).artifacts.map(({ id, name, size, digest, createdAt }) => ({
        id,
        name,
        size,
        digest,
        created: createdAt?.toISOString() ?? '',
      })),
    read,
    create,
    replace,
    async createFromFolder(name, folder): Promise<number | undefined> {
      const files = globSync('**', { cwd: folder, absolute: true });
      const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
      return (await transfer(() => client.uploadArtifact(name, files, folder, settings), bytes)).id;
    },
  };
}
