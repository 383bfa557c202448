import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathWithin } from '../checkout/files.ts';
import { workloadHash } from '../compare/workload.ts';
import type { Config, Suite } from '../config/config.ts';
import { DEFAULT_CONFIG, parseConfig, readConfigFile } from '../config/load.ts';
import { InputError } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { caseKey } from '../model/params.ts';
import { formerCases } from '../model/renames.ts';
import type { Case } from '../runner/case.ts';

/** What one side runs. The head's config chooses the cases and the rules. */
export interface Commands {
  build: string | undefined;
  /** The head's case, with this side's commands. */
  caseOf(item: Case): Case;
  /**
   * Set where some of a case's commands are the head's, for want of the side's own: an input of the workflow, or a
   * config that is not in its commit. It is the hash of what the side runs, as a history records it.
   */
  borrowedHash(item: Case): string | undefined;
}

export function headCommands({ build }: Config): Commands {
  return { build, caseOf: (item) => item, borrowedHash: (item) => workloadHash(item.suite, build) };
}

/** The config file of the checkout in `folder`, under the same inputs as the head's. `file` is the head's real path. */
export function configIn(folder: string, top: string, file: string, head: Config, log: Log): Config | undefined {
  const path = pathWithin(top, file);
  const isDefault = path?.replace(/yaml$/, 'yml').endsWith(DEFAULT_CONFIG);
  const names = path ? [path, ...(isDefault ? ['yml', 'yaml'].map((end) => path.replace(/ya?ml$/, end)) : [])] : [];
  const found = names.find((name) => existsSync(join(folder, name)));
  try {
    return found ? parseConfig(readConfigFile(found, [folder]), head.overrides) : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    log.warn(`Another commit's config cannot be used, so it runs the head's commands: ${error.message}`);
    return undefined;
  }
}

/** Its own commands and files, under the head's load. Output is read by the head's rules while it is the same command's. */
function withOwnCommands(head: Suite, own: Suite): Suite {
  const { run, results, server, env, setup, teardown, settings } = own;
  const { format, patterns, columns } = run === head.run ? head : own;
  return {
    ...head,
    ...{ run, results, server, env, setup, teardown, settings, format, patterns, columns },
    'before-each': own['before-each'],
    client: own.client && { ...(head.client ?? own.client), url: own.client.url },
    sizes: head.sizes && { ...head.sizes, ...own.sizes },
    profile: own.profile ?? head.profile,
    timeout: Math.max(head.timeout, own.timeout),
  };
}

export function ownCommands(own: Config, head: Config): Commands {
  // A commit from before pairing was turned on has no `build`.
  const build = own.build ?? head.build;
  const cases = new Map(
    own.suites.flatMap((suite) =>
      suite.cells.map((params) => [caseKey({ suite: suite.name, params }), { suite, params }]),
    ),
  );
  const find = ({ suite, params }: Case): Case | undefined => {
    const today = { suite: suite.name, params };
    return [today, ...formerCases(today, suite.was)].map((name) => cases.get(caseKey(name))).find(Boolean);
  };
  return {
    build,
    caseOf(item): Case {
      const found = find(item);
      return found
        ? { ...item, suite: withOwnCommands(item.suite, found.suite), params: found.params, seededAs: item }
        : item;
    },
    borrowedHash(item): string | undefined {
      const found = find(item);
      return found && own.standalone && build === own.build ? undefined : workloadHash((found ?? item).suite, build);
    },
  };
}

/** All that the config may run, and the values of its variables. */
export function commandsOf({ build, suites }: Config): string[] {
  return suites
    .flatMap((suite) => [suite.run, suite.setup, suite['before-each'], suite.server?.run, ...Object.values(suite.env)])
    .concat(build)
    .filter((command) => command !== undefined);
}

/** The build and every suite name the commit, as with an image that is tagged `$PERF_COMMIT`. Each side then has its own. */
export function launchesByCommit({ build, suites }: Config): boolean {
  return [build, ...suites.map(({ server, run }) => server?.run ?? run)].every((one) => one?.includes('PERF_COMMIT'));
}
