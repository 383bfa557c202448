import * as z from 'zod';
import { decodeStored, encodeStored, type StoredKind, slug } from '../baseline/stored.ts';
import { InputError } from '../model/errors.ts';
import { reportSchema } from '../model/report.ts';
import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';
import type { Artifact, Artifacts, Upload } from './artifacts.ts';
import type { PullRequest } from './event.ts';
import { listArtifacts, newestFirst } from './listing.ts';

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
const MAX_PAGES = 3;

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
  /** The newest of the PR's own branch, for `sha` if given. `expired` when only that is known of them. */
  latest(pull: PullRequest, sha?: string): Promise<Results | 'expired' | undefined>;
  ofRun(pull: PullRequest, runId: number): Promise<Results | 'expired' | undefined>;
  /** The newest that this run itself has uploaded. It costs no REST call. */
  own(pull: PullRequest): Promise<Results | undefined>;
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

  return {
    async latest(pull, sha): Promise<Results | 'expired' | undefined> {
      for (let page = 1; page <= MAX_PAGES; page++) {
        const { artifacts: listed, last } = await listArtifacts(api, { name: resultsName(name, pull.number), page });
        // Another PR can upload under this one's name, but not from this one's repository and branch.
        const [newest] = listed
          .filter(
            (one) =>
              one.branch === pull.head.ref && one.headRepository === pull.head.repo?.id && one.sha === (sha ?? one.sha),
          )
          .sort(newestFirst);
        if (newest) return read(newest, newest.sha);
        if (last) break;
      }
      return undefined;
    },
    async own(pull): Promise<Results | undefined> {
      const wanted = resultsName(name, pull.number);
      const newest = newestNamed(await artifacts.own(), wanted);
      return newest && decodeStored(RESULTS, await artifacts.read(newest, 'this run', MAX_RESULTS_BYTES), wanted);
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
      const newest = newestNamed(listed, wanted);
      return newest && read(newest, pull.head.sha);
    },
  };
}
