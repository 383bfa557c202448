import * as z from 'zod';
import { decodeStored, encodeStored, type StoredKind, slug } from '../baseline/stored.ts';
import { InputError } from '../model/errors.ts';
import { reportSchema } from '../model/report.ts';
import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';
import type { Artifact, Artifacts, Upload } from './artifacts.ts';
import type { PullRequest } from './event.ts';
import { type ArtifactPage, type ArtifactWithOrigin, listForPull, newestFirst } from './listing.ts';

/** The merged results of a run: all that later runs read of it. A fork may have written them. */
const schema = z.object({
  report: reportSchema,
  /** The workflow run that measured, and its history page. */
  runId: z.int().nonnegative(),
  pageId: z.int().nonnegative().optional(),
  /** Of the run that uploaded them. */
  attempt: z.int().optional(),
});
export type Results = z.output<typeof schema>;

/** A hundred thousand rows take 45 MB. */
const MAX_RESULTS_BYTES = 64 * 1024 * 1024;

const RESULTS: StoredKind<Results> = { format: 'perf-regression-results', version: '1.0.0', schema };

function resultsName(name: string, pull: number | undefined): string {
  return `perf-results-${slug(name)}${pull === undefined ? '' : `-pr${pull}`}`;
}

function newestNamed<T extends Artifact>(listed: readonly T[], name: string): T | undefined {
  return listed.filter((one) => one.name === name).sort(newestFirst)[0];
}

export function resultsUpload(results: Results, pull: number | undefined): Upload {
  return { name: resultsName(results.report.name, pull), file: 'results.json', text: encodeStored(RESULTS, results) };
}

/** Finds the results that other runs have uploaded for a PR. */
export interface ResultsFinder {
  /** The newest of the PR's own branch, for `sha` if given, or `expired`. A PR's are listed only once. */
  latest(pull: PullRequest, sha?: string): Promise<Results | 'expired' | undefined>;
  /** The same from a new listing, with the time of their upload. It skips those that the run `except` measured. */
  newest(
    pull: PullRequest,
    sha?: string,
    except?: number,
  ): Promise<{ created: string; results: Results | 'expired' } | undefined>;
  ofRun(pull: PullRequest, runId: number): Promise<Results | 'expired' | undefined>;
  /** The newest that this run itself has uploaded. It costs no REST call. */
  own(pull: PullRequest | undefined): Promise<Results | undefined>;
}

export function resultsFinder(api: Api, artifacts: Artifacts, name: string): ResultsFinder {
  async function read(artifact: Artifact & { expired: boolean }, sha: string): Promise<Results | 'expired'> {
    if (artifact.expired) return 'expired';
    const source = `The artifact ${artifact.name} (id ${artifact.id})`;
    try {
      const results = decodeStored(RESULTS, await artifacts.read(artifact, 'any run', MAX_RESULTS_BYTES), source);
      // Which run this is comes from GitHub. The artifact supplies only the rows and what explains them.
      return { ...results, report: { ...results.report, name, role: 'pr', commit: sha } };
    } catch (error) {
      if (error instanceof InputError) throw error;
      return httpStatus(error) === 410 ? 'expired' : needing('actions: read')(error);
    }
  }

  const known = new Map<number, Results | 'expired'>();
  async function readFirst(listed: ArtifactWithOrigin[], except?: number): ReturnType<ResultsFinder['newest']> {
    for (const artifact of listed) {
      const results = known.get(artifact.id) ?? (await read(artifact, artifact.sha));
      known.set(artifact.id, results);
      if (results === 'expired' || results.runId !== except) return { created: artifact.created, results };
    }
    return undefined;
  }

  const listings = new Map<number, ArtifactPage[]>();
  return {
    newest: async (pull, sha, except) =>
      readFirst(await listForPull(api, resultsName(name, pull.number), pull, sha), except),
    async latest(pull, sha): Promise<Results | 'expired' | undefined> {
      const pages = listings.get(pull.number) ?? [];
      listings.set(pull.number, pages);
      return (await readFirst(await listForPull(api, resultsName(name, pull.number), pull, sha, pages)))?.results;
    },
    async own(pull): Promise<Results | undefined> {
      const wanted = resultsName(name, pull?.number);
      const found = newestNamed(await artifacts.own(), wanted);
      return found && decodeStored(RESULTS, await artifacts.read(found, 'this run', MAX_RESULTS_BYTES), wanted);
    },
    async ofRun(pull, runId): Promise<Results | 'expired' | undefined> {
      const wanted = resultsName(name, pull.number);
      const { data } = await api.octokit.rest.actions
        .listWorkflowRunArtifacts({ ...api.repo, run_id: runId, name: wanted, per_page: PER_PAGE })
        .catch(needing('actions: read'));
      const listed = data.artifacts.map((row) => ({
        ...row,
        size: row.size_in_bytes,
        digest: row.digest ?? undefined,
        created: row.created_at ?? '',
      }));
      const found = newestNamed(listed, wanted);
      return found && read(found, pull.head.sha);
    },
  };
}
