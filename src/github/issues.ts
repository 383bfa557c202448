import { type IssueRecord, issueRecordSchema } from '../model/alert.ts';
import { type Api, PER_PAGE } from './api.ts';
import { ownAuthors } from './comment.ts';

const ISSUE_LABEL = 'perf-regression';

/** An issue that the action opened for a slowdown. */
export interface Issue {
  number: number;
  open: boolean;
  record: IssueRecord;
  /** Without its marker. */
  body: string;
}

/** The issues of one `name` and branch. Each keeps its record in a marker, which no run's artifacts outlive. */
export interface Issues {
  /** Of the latest hundred with the label, oldest first. */
  list(): Promise<Issue[]>;
  create(title: string, body: string, record: IssueRecord): Promise<Issue>;
  rewrite(issue: Issue, title: string, body: string, record: IssueRecord): Promise<void>;
  close(issue: Issue, comment: string, reason: 'completed' | 'not_planned'): Promise<void>;
}

const MARKER = /^<!-- perf-regression-issue (\S+) (\{.*?\}) -->\r?\n/;

/** Undefined for a record that someone has edited into something else. */
function readRecord(json: string): IssueRecord | undefined {
  try {
    return issueRecordSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function openIssues(api: Api, key: string): Issues {
  const { rest } = api.octokit;
  const { repo } = api;
  const isOwn = ownAuthors(api);
  const marked = (body: string, record: IssueRecord): string =>
    `<!-- perf-regression-issue ${key} ${JSON.stringify(record)} -->\n${body}`;

  return {
    async list(): Promise<Issue[]> {
      const { data } = await rest.issues.listForRepo({
        ...repo,
        labels: ISSUE_LABEL,
        state: 'all',
        per_page: PER_PAGE,
      });
      const issues: Issue[] = [];
      for (const { number, state, body, user, pull_request } of data) {
        const [marker = '', own, json = ''] = MARKER.exec(body ?? '') ?? [];
        const record = own === key && !pull_request ? readRecord(json) : undefined;
        if (record && user && (await isOwn(user.login)))
          issues.push({ number, open: state === 'open', record, body: body?.slice(marker.length) ?? '' });
      }
      return issues.sort((a, b) => a.number - b.number);
    },
    async create(title, body, record): Promise<Issue> {
      // A request that failed may still have made the issue.
      const request = { retries: 0 };
      const { data } = await rest.issues.create({
        ...repo,
        title,
        body: marked(body, record),
        labels: [ISSUE_LABEL],
        request,
      });
      return { number: data.number, open: true, record, body };
    },
    async rewrite(issue, title, body, record): Promise<void> {
      await rest.issues.update({ ...repo, issue_number: issue.number, title, body: marked(body, record) });
      Object.assign(issue, { body, record });
    },
    async close(issue, comment, reason): Promise<void> {
      const target = { ...repo, issue_number: issue.number };
      await rest.issues.createComment({ ...target, body: comment });
      const body = marked(issue.body, { ...issue.record, recovered: true });
      await rest.issues.update({ ...target, body, state: 'closed', state_reason: reason });
      issue.open = false;
    },
  };
}
