import type { CommitGraph } from '../model/history.ts';
import { git, headCommit } from './git.ts';

const MAX_COMMITS = 10_000;

export function commitGraph(directory: string): CommitGraph {
  const commit = headCommit(directory);
  // The object itself names its parents, also where a shallow clone has cut them off.
  const [header = ''] = (commit && git(directory, 'cat-file', 'commit', 'HEAD')).split('\n\n', 1);
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
  const date = new Date(1000 * Number(/^committer .* (\d{1,11}) \S+$/m.exec(header)?.[1]));
  const committed = Number.isNaN(date.getTime()) ? undefined : date.toISOString();

  function list(tips: readonly string[]): string[] {
    const ids = [...new Set(tips)].filter((one) => /^[0-9a-f]{40,64}$/.test(one));
    const options = ['--date-order', `--max-count=${MAX_COMMITS}`, '--ignore-missing'];
    return (commit && git(directory, 'rev-list', ...options, ...ids, '--').match(/\w+/g)) || [];
  }

  // The first parent comes last: it is the branch's own, and the others were merged after it.
  const lineage = (): string[] => [...new Set([...list([commit]), ...parents.toReversed()])];
  // What earlier fetches left in a shallow clone is cut off from the head, so git could only sort it by date.
  const isWhole = (): boolean => git(directory, 'rev-parse', '--is-shallow-repository') === 'false';
  return {
    head: commit ? { commit, parents, committed } : { commit },
    lineage,
    order: (commits) => (commit && isWhole() ? list([commit, ...commits.toReversed()]) : lineage()),
  };
}
