import { createReadStream, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { globSync } from 'tinyglobby';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { combineProfiles, NotAProfile, type Profile } from '../profiles/profile.ts';
import { exportAdvice, MAX_MIB, readProfile } from '../profiles/read.ts';

const MAX_BYTES = MAX_MIB.json * 2 ** 20;

const CHUNK_BYTES = 512 * 1024;

/** Profilers' own containers, which are large and are never read. */
const CONTAINERS = ['**/*.{nsys-rep,qdrep,qdstrm,sqlite,db,pftrace}'];

async function readFile(path: string, signal?: AbortSignal): Promise<Profile> {
  const raw = (end?: number): ReturnType<typeof createReadStream> =>
    createReadStream(path, { highWaterMark: CHUNK_BYTES, end, signal });
  let head = Buffer.concat(await raw(CHUNK_BYTES - 1).toArray());
  let { size } = statSync(path);
  const gzipped = head[0] === 0x1f && head[1] === 0x8b;
  // A failure reaches the reader through the last stream, which the pipeline destroys with it.
  const chunks = (): AsyncIterable<Buffer> =>
    gzipped ? pipeline(raw(), createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : raw();
  if (gzipped) {
    // Unpacking costs a twentieth of parsing, and finds a file that is too large or cut off before that is spent.
    size = 0;
    for await (const chunk of chunks()) {
      if (size === 0) head = Buffer.from(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) break;
    }
  }
  if (size > MAX_BYTES) {
    const advice = 'Record fewer steps, and turn Python stacks off.';
    throw new InputError(`${path}: is over the limit of ${MAX_MIB.json} MiB${gzipped ? ', unpacked' : ''}. ${advice}`);
  }
  return readProfile({ source: path, size, head, chunks });
}

function explained(path: string, error: unknown): unknown {
  const code = String(codeOf(error));
  if (code === 'Z_BUF_ERROR') {
    return new InputError(`${path}: is truncated. Let the profiler finish writing before its process is stopped.`);
  }
  if (code === 'ENOENT') return new InputError(`${path}: there is no such file or folder.`);
  return /^(Z_|E[A-Z]+$)/.test(code) ? new InputError(`${path}: cannot be read (${messageOf(error)}).`) : error;
}

async function readFolder(folder: string, signal?: AbortSignal): Promise<Profile> {
  const files = globSync('**', { cwd: folder, ignore: CONTAINERS }).sort();
  if (['base/', 'head/'].every((side) => files.some((file) => file.startsWith(side)))) {
    const sides = `${join(folder, 'base')} ${join(folder, 'head')}`;
    throw new InputError(`${folder}: holds the profiles of two sides. To compare them, name both: ${sides}`);
  }
  // SGLang's merged trace repeats those of its ranks.
  const isMerged = (file: string): boolean => /^(.*-)?merged-.*\.json/.test(basename(file));
  const profiles: Profile[] = [];
  const others: string[] = [];
  for (const group of [files.filter((file) => !isMerged(file)), files.filter(isMerged)]) {
    if (profiles.some(({ gpus }) => gpus.length > 0)) break;
    for (const path of group.map((file) => join(folder, file))) {
      try {
        profiles.push(await readFile(path, signal));
      } catch (error) {
        if (!(error instanceof NotAProfile)) throw explained(path, error);
        others.push(error.message);
      }
    }
  }
  const [first, ...rest] = profiles;
  if (first) return combineProfiles([first, ...rest]);
  const [container] = globSync(CONTAINERS, { cwd: folder });
  const hint = (!container && others[0]) || exportAdvice(container ?? '');
  throw new InputError(`${folder}: holds no profile that can be read. ${hint}`);
}

/** A file, or a folder that holds the files of one capture. */
export async function loadProfile(path: string, signal?: AbortSignal): Promise<Profile> {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return await readFolder(path, signal);
    if (!stats.isFile()) throw new InputError(`${path}: is a pipe or a device. Save the profile to a file first.`);
    return combineProfiles([await readFile(path, signal)]);
  } catch (error) {
    throw explained(path, error);
  }
}
