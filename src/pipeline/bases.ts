import type { Comparator } from '../compare/case.ts';
import type { Config } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import { pathMatcher } from './needs.ts';

/** Which commit a case is paired with, and whether its history can stand for that commit. */

export interface BaseOptions {
  /** The commit to pair with. Default: the one at which each case was last launched. */
  base?: (() => Promise<string>) | undefined;
  /** A base that the user named, in place of `base`. */
  namedBase?: string | undefined;
  /** The files that differ between two commits, from the top of the repository. Undefined if they cannot be listed. */
  filesBetween?: ((from: string, to: string) => Promise<string[] | undefined>) | undefined;
}

export interface Bases {
  of(state: CaseState): Promise<string | undefined>;
  /** Whether commits since the case's latest values may have changed it. Those outside its suite's `paths` have not. */
  isUnmeasured(state: CaseState): Promise<boolean>;
}

/** Whether a file of the repository is the config or a workflow, which concern every suite. */
export function holdsCommands(path: string, { file }: Config): boolean {
  return path.startsWith('.github/workflows/') || !!file?.endsWith(`/${path}`);
}

export function openBases(
  { baselines, compareCase }: Comparator,
  options: BaseOptions & { role: Role; config: Config },
): Bases {
  const { role, config, namedBase, base, filesBetween } = options;
  const failures = new Map(
    baselines.flatMap(({ hardware, failures = [] }) => failures.map((one) => [hardware + caseKey(one), one.commit])),
  );
  const changes = new Map<string, Promise<string[] | undefined> | undefined>();

  async function of({ result }: CaseState): Promise<string | undefined> {
    const recorded = compareCase(result).runs.at(-1)?.commit;
    if (role === 'baseline') return namedBase ?? recorded;
    const latest = baselines.find(({ hardware }) => hardware === result.hardware)?.history?.runs.at(-1)?.commit;
    return namedBase ?? base?.() ?? failures.get(result.hardware + caseKey(result)) ?? recorded ?? latest;
  }

  async function isUnmeasured(state: CaseState): Promise<boolean> {
    const from = compareCase(state.result).runs.at(-1)?.commit;
    const to = from === undefined ? undefined : await of(state);
    if (from === undefined || !to || from === to) return false;
    const { suite } = state.item;
    if (!suite.paths || !from) return true;
    if (!changes.has(from + to)) changes.set(from + to, filesBetween?.(from, to));
    const files = await changes.get(from + to);
    return !files || files.some(pathMatcher(suite.paths)) || files.some((path) => holdsCommands(path, config));
  }

  return { of, isUnmeasured };
}
