import { chmodSync, existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../model/errors.ts';
import { CANCELLED, describeFailure } from '../model/failure.ts';
import type { Log } from '../model/log.ts';
import { listSome, quote } from '../model/text.ts';
import type { DeviceSet } from '../runner/devices/device-set.ts';
import { shellWord } from '../runner/environment.ts';
import { execute } from '../runner/process/command.ts';
import type { Journal } from '../runner/process/journal.ts';
import { noteDifferences, touchDifferences } from './differences.ts';
import { fetchInto } from './fetch.ts';
import { fetchEnv, type GitToken, headCommit } from './git.ts';
import {
  copiedPackage,
  type InstallPlaces,
  namedPaths,
  outsidePaths,
  sitePackages,
  watchInstalls,
} from './installs.ts';
import { hasOwnCommands, type KeepRules, keptPath, putBack, takeKept } from './kept.ts';
import { pathIntoWorkspace, type Relocate, relocatedEnv, relocateFiles, relocator } from './relocate.ts';
import { makeSwapFolder, removeFolder, swapIn, swapOut, swappedIn } from './swap.ts';
import { pathWithin, repositoryTop } from './top.ts';
import { copyChanges, isEnvironment, mirror, newData, OWN_FOLDER, occupies, sharedPaths, statOf } from './untracked.ts';
import { copyEnvironment } from './venv.ts';

/** Where a checkout has its copy of an activated virtual environment from outside the repository. */
const ACTIVE_VENV = join(OWN_FOLDER, 'venv');

/** A folder in which commands run, and the commit that it holds. */
export interface Checkout {
  directory: string;
  commit: string;
  /** Variables that differ from the job's there. */
  env?: Record<string, string>;
  /** Set where it is not at the workspace's own path. Commands and their variables must go through it. */
  relocate?: Relocate;
}

/** What the action allows, and the CLI does not. */
export interface CheckoutSettings {
  token?: GitToken | undefined;
  /** Run the commit at the workspace's own path, with the head moved aside. */
  swap?: boolean | undefined;
  /** Needs `swap`, since a build folder works only at the path where it was made. */
  keep?: KeepRules | undefined;
}

export interface BuildOptions {
  /** The working directory, in the user's clone. */
  workspace: string;
  /** Undefined for code that needs no build. */
  build: string | undefined;
  /** In milliseconds. */
  timeout: number;
  env: NodeJS.ProcessEnv;
  deviceSet: Pick<DeviceSet, 'env'>;
  journal: Journal;
  log: Log;
  signal: AbortSignal;
}

export interface CheckoutOptions extends BuildOptions, CheckoutSettings {
  /** An id or a ref. Undefined for a copy of the working tree, with its uncommitted changes. */
  commit: string | undefined;
  /** The suites' commands. What they name outside the repository is watched for `sharesInstall`. */
  commands?: readonly string[];
}

/** Failures are one line that names the cause, then perhaps the end of the output. */
export interface BuiltCheckout {
  /** Replaced by `moveTo`. */
  checkout: Checkout;
  /** A build of this checkout was seen to replace something that the other side uses too, such as a Docker tag. */
  sharesInstall: boolean;
  /** Call it before this side's launches, once the other side's server and `teardown` have ended. */
  enter(): void;
  leave(): void;
  /** Builds again. Returns why it failed. */
  build(timeout: number): Promise<string | undefined>;
  /** Puts another commit in the same folder, builds it, and leaves. Returns why it failed. It can be moved on after that. */
  moveTo(commit: string, timeout: number): Promise<string | undefined>;
  close(): Promise<void>;
}

export interface CheckoutFailure {
  failure: string;
  /** `build` ran, and may have replaced the head's install before it failed. */
  ranBuild?: boolean;
}

function runBuild(what: string, checkout: Checkout, options: BuildOptions): Promise<string | undefined> {
  const { timeout, log, journal, signal } = options;
  const build = options.build && (checkout.relocate?.(options.build) ?? options.build);
  const env = { ...options.env, ...options.deviceSet.env, ...checkout.env, PERF_COMMIT: checkout.commit };
  const shell = { cwd: checkout.directory, env, log, journal, signal };
  return build
    ? execute(`\`build\` of ${what}`, build, shell, timeout).then(
        (failure) => failure && describeFailure(failure),
        messageOf,
      )
    : Promise.resolve(undefined);
}

/** Runs `build` in the user's workspace, with the head's files in it. Returns why it failed. */
export function buildWorkspace(options: BuildOptions & CheckoutSettings): Promise<string | undefined> {
  const top = repositoryTop(options.workspace);
  if (top && options.swap) swapOut(top);
  if (top) touchDifferences(top, top);
  return runBuild('the head', { directory: options.workspace, commit: headCommit(options.workspace) }, options);
}

/** Beside the repository if possible, so that paths such as `../models` lead to the same place. */
function makeFolder(top: string): string {
  try {
    return mkdtempSync(`${top}-base-`);
  } catch {
    return realpathSync(mkdtempSync(join(tmpdir(), `${basename(top)}-base-`)));
  }
}

function fetchAdvice(failure: string, commit: string, { token }: CheckoutSettings): string {
  const [cause, ...output] = failure.split('\n');
  const reason = output.findLast((line) => /^(fatal|error):/.test(line)) ?? output.at(-1);
  const advice = token
    ? 'Give the job `contents: read`. For a private submodule, give `github-token` access to it, or let actions/checkout keep its credentials'
    : 'Fetch that commit into the clone, with its submodules and LFS files';
  return [`${commit} could not be checked out: ${cause}${reason ? ` (${reason})` : ''}. ${advice}`, ...output].join(
    '\n',
  );
}

/** What the job itself needs while the head is aside: a local action's own code, and the runner's temporary files. */
function jobPaths(top: string, env: NodeJS.ProcessEnv): string[] {
  return [process.argv[1] && dirname(process.argv[1]), env.RUNNER_TEMP].flatMap(
    (path) => (path && existsSync(path) && pathWithin(top, realpathSync(path))) || [],
  );
}

async function openAt(top: string, options: CheckoutOptions): Promise<BuiltCheckout | CheckoutFailure> {
  const { workspace, env, journal, log, signal, keep } = options;
  let swap = !!options.swap;
  if (swap) swapOut(top);
  const inner = pathWithin(top, realpathSync(workspace)) ?? '';
  const { folder, prefix } = swap ? makeSwapFolder(top) : { folder: makeFolder(top), prefix: '' };
  const forget = journal.add({ what: 'the removal of a checkout', command: `rm -rf ${shellWord(folder)}` });
  const kept = keptPath(prefix, `${inner}\0${options.build}`);
  const shared = sharedPaths(top);
  const commands = [options.build ?? '', ...(options.commands ?? [])];
  const named = outsidePaths(namedPaths(commands, top, workspace, env), top, env);
  const namedByBuild = namedPaths([options.build ?? ''], top, join(top, inner), env);
  const places: InstallPlaces = { top, env, named, shared: shared.map((path) => join(top, path)) };
  const sites = sitePackages(places);
  /** The build may find output of the head's: in a folder outside the repository, or among the shared files. */
  const mayShareBuild =
    places.shared.some((path) => !isEnvironment(path)) ||
    outsidePaths(namedByBuild, top, env).some((path) => statOf(path)?.isDirectory());
  let mirrored: string[] = [];
  /** Only baseline commits have been here, with their own commands, and every build ran to its end. */
  let trusted = swap && !!keep && !!options.build;
  let built = false;
  let ranBuild = false;

  const enter = (): void => {
    if (!swap || swappedIn(top) === folder) return;
    const fixed = [...shared.filter((path) => !occupies(folder, path)), ...jobPaths(top, env), join(inner, OWN_FOLDER)];
    swapIn(top, { folder, fixed, opened: inner ? [inner] : [] });
  };
  const leave = (): void => {
    if (swap && swappedIn(top) === folder) swapOut(top);
  };

  const fetch = async (commit: string | undefined, deadline: number): Promise<string | undefined> => {
    if (swap) swapOut(top);
    for (const path of mirrored.splice(0)) rmSync(join(folder, path), { recursive: true, force: true });
    const shell = { env: fetchEnv(top, env, options.token), log, journal, signal };
    const failure = await fetchInto(folder, commit ?? 'HEAD', { clone: top }, { shell, deadline }).catch(messageOf);
    if (failure) return signal.aborted ? CANCELLED.cause : fetchAdvice(failure, commit ?? 'HEAD', options);
    if (!commit) copyChanges(top, folder);
    const data = commit ? [] : newData(top, shared);
    if (data.length > 0)
      log.warn(
        `Both sides get the untracked ${listSome(data.map(quote))}, as data. If that is part of your change, \`git add\` it.`,
      );
    noteDifferences(top, folder);
    trusted &&= !!commit && hasOwnCommands(top, folder, keep?.definitions ?? []);
    trusted &&= !!(await keep?.isBaseline(headCommit(folder)).catch(() => false));
    return undefined;
  };

  /** With no swap: gives the folder the shared files, and makes paths into the workspace lead to it. */
  const placeInFolder = (commit: string): string | undefined => {
    mirrored = shared.filter((path) => !occupies(folder, path));
    const outputs = namedByBuild.filter((path) => pathWithin(path, join(top, inner)) === undefined);
    const copies = new Map<string, string>();
    // Packages of the repository are links in `node_modules`, which must lead to this commit's even with no build.
    const copied = (from: string, path: string): boolean =>
      (!!options.build || basename(from) === 'node_modules') &&
      copyEnvironment(from, join(folder, path)) &&
      !!copies.set(from, join(folder, path));
    for (const path of mirrored)
      if (!copied(join(top, path), path)) mirror(join(top, path), join(folder, path), outputs);
    const active = env.VIRTUAL_ENV;
    if (active && !copies.has(active) && copied(active, ACTIVE_VENV)) mirrored.push(ACTIVE_VENV);
    const relocate = relocator(places, folder, copies);
    relocateFiles(top, folder, relocate, [...copies.values()]);
    const own = { ...relocatedEnv(env, sites, relocate), GITHUB_WORKSPACE: folder };
    const cwd = join(folder, inner);
    side.checkout = { directory: cwd, commit, env: own, relocate };
    const path = pathIntoWorkspace(commands, { folder, cwd, env: { ...env, ...own } }, relocate);
    return (
      path &&
      `${path} leads into the workspace, so both sides would run the code that is there. Call that code by its path within the repository, or through \`$GITHUB_WORKSPACE\`, which is set to each side's folder`
    );
  };

  /** Decides where the fetched commit runs. Returns why it cannot run apart from the head. */
  const place = (): string | undefined => {
    const commit = headCommit(folder);
    try {
      enter();
      leave();
    } catch (error) {
      if (swappedIn(top)) throw error;
      log.warn(`The head cannot be moved aside, so ${commit} runs in ${folder}: ${messageOf(error)}`);
      [swap, trusted] = [false, false];
    }
    if (!swap) return placeInFolder(commit);
    side.checkout = { directory: workspace, commit };
    return undefined;
  };

  const build = async (timeout: number): Promise<string | undefined> => {
    const entered = swap && swappedIn(top) === folder;
    const watched = options.build && !side.sharesInstall;
    enter();
    // The other side's output may be newer than these sources, as it is before any second build.
    if (built || mayShareBuild || side.sharesInstall) touchDifferences(top, swap ? top : folder);
    const findReplaced = watched ? watchInstalls(places, sites) : undefined;
    built = false;
    const what = options.commit ? side.checkout.commit.slice(0, 7) : 'the working tree';
    ranBuild = true;
    const failure = await runBuild(what, side.checkout, { ...options, timeout });
    built = !failure;
    trusted &&= built;
    const replaced = !signal.aborted && findReplaced?.();
    if (replaced) {
      log.info(`The build of ${what} replaced ${replaced}, which both sides use.`);
      side.sharesInstall = true;
    }
    if (!entered) leave();
    return failure;
  };

  const side: BuiltCheckout = {
    checkout: { directory: workspace, commit: '' },
    sharesInstall: false,
    enter,
    leave,
    build,
    async moveTo(commit, timeout): Promise<string | undefined> {
      const deadline = performance.now() + timeout;
      built = false;
      const failure = await fetch(commit, deadline);
      return failure ?? place() ?? build(deadline - performance.now());
    },
    async close(): Promise<void> {
      leave();
      process.off('exit', leave);
      if (trusted && built && !signal.aborted && existsSync(folder)) putBack(folder, kept, log);
      removeFolder(folder, log);
      forget();
    },
  };

  const deadline = performance.now() + options.timeout;
  const left = (): number => deadline - performance.now();
  const start = async (): Promise<string | undefined> => {
    const stale = !options.build && copiedPackage(places, sites);
    if (stale)
      return `the Python package ${quote(stale)} was installed from the workspace, so both sides would run that copy. Set \`build\` to the command that installs it, or install it with \`pip install -e\``;
    chmodSync(folder, statSync(top).mode);
    const failure = await fetch(options.commit, deadline);
    if (failure) return failure;
    if (!trusted || !existsSync(kept)) return place() ?? build(left());
    // The kept folder is taken only once the commit has proved trustworthy, so that other PRs leave it as it is.
    const commit = headCommit(folder);
    removeFolder(folder, log);
    if (takeKept(kept, folder)) {
      log.info('Building in the folder that an earlier job kept.');
      const failed = await side.moveTo(commit, left());
      if (!failed || signal.aborted || left() <= 0) return failed;
      log.info('That failed, so the build starts afresh.');
      removeFolder(folder, log);
      trusted = swap;
    }
    return side.moveTo(commit, left());
  };
  process.on('exit', leave);
  const failure = await start().catch(messageOf);
  if (!failure) return side;
  await side.close();
  return { failure, ranBuild };
}

/** Checks a commit out and builds it, without changing the clone. The caller must `close` it. */
export async function openCheckout(options: CheckoutOptions): Promise<BuiltCheckout | CheckoutFailure> {
  const top = repositoryTop(options.workspace);
  if (top && options.swap) swapOut(top);
  if (!top || !headCommit(options.workspace)) {
    return {
      failure: `git finds no commit in ${options.workspace}, so no other can be checked out. Run in a clone (after a checkout with \`path\`, set \`working-directory\`); in a container, install git before actions/checkout`,
    };
  }
  return openAt(top, options).catch((error) => ({ failure: `no checkout could be made: ${messageOf(error)}` }));
}
