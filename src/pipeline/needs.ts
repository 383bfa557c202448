import picomatch from 'picomatch';
import type { Suite } from '../config/config.ts';
import type { LeftOut } from '../model/run.ts';

/** What a PR changes and asks for. What could not be found out is undefined, and leaves nothing out. */
export interface Change {
  /** Relative to the top of the repository. */
  files: readonly string[] | undefined;
  labels: readonly string[] | undefined;
  /** The config file and the workflow, a change to which concerns every suite. */
  definitions: readonly string[];
}

/** As in a workflow's `paths`: the last glob that matches decides, and `!` excludes. A folder stands for all in it. */
export function pathMatcher(globs: readonly string[]): (file: string) => boolean {
  const rules = globs.map((typed) => {
    const glob = typed.replace(/^!?\.?\/*(?<=^|[!/])|\/+$/g, '').replace(/(^|\/)\*\*(?=[^/])/g, '$1**/*');
    const wanted = glob === '' || glob === '.' ? '**' : [glob, `${glob}/**`];
    return { includes: !typed.startsWith('!'), matches: picomatch(wanted, { dot: true }) };
  });
  // A list that starts with an exclusion starts from every file.
  return (file) => rules.findLast(({ matches }) => matches(file))?.includes ?? !rules[0]?.includes;
}

export function asksFor(labels: readonly string[] | undefined, wanted: readonly string[]): boolean {
  return !labels || labels.some((label) => wanted.some((one) => one.toLowerCase() === label.toLowerCase()));
}

/** The suites that a PR does not need, each with the reason. */
export function leftOutSuites(suites: readonly Pick<Suite, 'name' | 'paths' | 'labels'>[], change: Change): LeftOut[] {
  const files = change.files?.some((file) => change.definitions.includes(file)) ? undefined : change.files;
  return suites.flatMap(({ name: suite, paths, labels }): LeftOut[] => {
    if (paths && files && !files.some(pathMatcher(paths))) return [{ suite, by: 'paths' }];
    return labels && !asksFor(change.labels, labels) ? [{ suite, by: 'labels', labels }] : [];
  });
}

/** The suites that earlier results lack, and that these labels now ask for. */
export function askedSince(leftOut: readonly LeftOut[] | undefined, labels: readonly string[]): string[] {
  return (leftOut ?? []).filter((one) => one.labels && asksFor(labels, one.labels)).map(({ suite }) => suite);
}
