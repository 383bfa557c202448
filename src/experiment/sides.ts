import { join } from 'node:path';
import type { Checkout } from '../checkout/checkout.ts';
import { type BuildFolder, workspaceFolder } from '../checkout/checkout.ts';
import { removeAbandonedFolders, restoreEditableInstalls } from '../checkout/folder.ts';
import { installedLibrary, watchInstalls } from '../checkout/installs.ts';
import { changedRequirements, packagesIn, versionsOf } from '../checkout/packages.ts';
import { touch } from '../checkout/times.ts';
import { rememberOutputs, surveyWorkspace } from '../checkout/workspace.ts';
import type { NamedValues } from '../model/causes.ts';
import { messageOf } from '../model/errors.ts';
import { type Failure, newFailure } from '../model/failure.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { type Build, fetchBuild, newBuild } from './builds.ts';
import { commandsOf, launchesByCommit } from './commands.ts';
import { openIsolation } from './isolation.ts';
import { keptHeadsPackage, lostScreenedPackage, sharedChangedPackage, usedAddedPackage } from './packages.ts';
import type { Side, Sides, SidesOptions, VoidPairs } from './side.ts';
import { givenHeadsProduct, readOtherSide, sideCaveats } from './wording.ts';

/** An inference engine can take hours to compile. */
const BUILD_TIMEOUT_MS = 6 * 3_600_000;
/** A bisect comes back to its ends, and to the latest commits on either side. Each build may take gigabytes. */
const MAX_FOLDERS = 6;
/** A launch that reads one of these compiles it, perhaps into a cache that goes by time. */
const COMPILED_SOURCE = /\.(c|cc|cpp|cxx|cuh?|h|hpp|hip)$/;

/** Call it before the first launch. The caller must `close` it. */
export function openSides(options: SidesOptions): Sides {
  const { config, shell, buildsInWorkspace = false } = options;
  const { env, signal } = shell;
  const workspace = surveyWorkspace(options.head, { commands: commandsOf(config), share: config.share, env });
  const { top } = workspace;
  if (workspace.isClone) removeAbandonedFolders(top, shell.log);
  restoreEditableInstalls(top, workspace.sites);
  const isolation = openIsolation();
  const versionsIn = ({ sites, checkout }: BuildFolder): NamedValues => versionsOf(packagesIn(sites), checkout.commit);
  const inWorkspace = workspaceFolder(workspace, shell);
  let screened = versionsIn(inWorkspace);
  /** The workspace. Where `build` must not run there, a copy takes its place. */
  const own: Build = newBuild(options, undefined);
  Object.assign(own, { folder: inWorkspace, packages: screened, standsInForWorkspace: true });
  /** The least recently active first. */
  const builds = new Map<Checkout, Build>([[own.side.checkout, own]]);
  let active: Build | undefined = own;
  let lastBuilt: Build = own;
  /** Something that all sides use, and that a build was seen to replace. */
  let sharedInstall: string | undefined;
  let rebuilds = 0;

  const buildOf = ({ checkout }: Side): Build => builds.get(checkout) as Build;
  const folders = (): BuildFolder[] => [
    ...new Set([inWorkspace, ...[...builds.values()].flatMap(({ folder }) => folder ?? [])]),
  ];
  /** A copy of the working tree may read the workspace, which holds the same code. */
  const foreignTo = (build: Build): BuildFolder[] =>
    folders().filter((folder) => folder !== build.folder && (build.commit || folder !== inWorkspace));

  function open(commit: string | undefined): Build {
    const build = [...builds.values()].find((one) => one !== own && one.commit === commit) ?? newBuild(options, commit);
    builds.set(build.side.checkout, build);
    return build;
  }

  function areApart(): boolean {
    isolation.look();
    if (sharedInstall || isolation.foreignReads.size > 0) return false;
    // A working tree with edits has the id of the commit that it is based on.
    const commits = [...builds.values()].filter((one) => one.remove).map(({ side }) => side.commit);
    const byCommit = launchesByCommit(config) && new Set(commits).size === commits.length;
    return byCommit || (isolation.ranOwnFiles && isolation.unobserved.size === 0);
  }

  function checkPackages(build: Build, folder: BuildFolder, previous: Build): string | undefined {
    const now = build.side.packages();
    if (build.commit) return keptHeadsPackage(packagesIn(folder.sites), inWorkspace, folder.differences);
    if (previous === own) screened = now;
    if (!sharedInstall || !previous.folder) return undefined;
    const changed = changedRequirements(previous.folder.top, folder.top, isolation.differing);
    return lostScreenedPackage({ screened, base: versionsIn(previous.folder), now }, changed);
  }

  async function runBuild(build: Build, folder: BuildFolder, timeout: number): Promise<Failure | undefined> {
    const command = build.commands.build;
    const paths = [...workspace.outside, ...workspace.shared.map((path) => join(top, path))];
    const watches = command && !sharedInstall && folder !== inWorkspace;
    const findReplaced = watches ? watchInstalls({ top, env, paths, sites: workspace.sites }) : undefined;
    const previous = lastBuilt;
    if (command) lastBuilt = build;
    if (build.packages) rebuilds++;
    isolation.watch(folder, foreignTo(build), 'build');
    const began = Date.now();
    const failure = await folder.build(command, timeout);
    isolation.stop();
    if (!signal.aborted) sharedInstall ??= findReplaced && (findReplaced() ?? installedLibrary(folder, began));
    if (failure) return failure;
    // What the head's clean build makes is no data of the user's.
    if (!build.commit && folder !== inWorkspace)
      for (const path of folder.products) workspace.untracked.data.delete(path);
    build.packages = versionsIn(folder);
    const problem = checkPackages(build, folder, previous);
    return problem ? newFailure('external', problem) : undefined;
  }

  /** Another side's build has run since its own. */
  const isOvertaken = (build: Build): boolean => !!build.commands.build && lastBuilt !== build;

  function leaveWorkspace(): void {
    if (own.folder !== inWorkspace) return;
    own.folder = own.packages = undefined;
    if (active === own) active = undefined;
  }

  async function changeTo(build: Build): Promise<Failure | undefined> {
    // No launch could follow a build that outlasts the budget. But the head's must be the last, whatever is left.
    const deadline = performance.now() + Math.min(BUILD_TIMEOUT_MS, build.commit ? options.remaining() : Infinity);
    await options.endLaunches();
    isolation.stop();
    builds.delete(build.side.checkout);
    builds.set(build.side.checkout, build);
    const others = [...builds.values()].filter((one) => one.remove && one.commit && one !== build);
    for (const old of others.slice(0, 1 - MAX_FOLDERS)) old.remove?.();
    const mustBuild = (): boolean => !build.packages || (isOvertaken(build) && !areApart());
    const wouldLoseData = workspace.untracked.data.size > 0 && folders().some(({ cleans }) => cleans);
    if (build === own && mustBuild() && (!buildsInWorkspace || wouldLoseData)) leaveWorkspace();
    const folder = build.folder ?? (await fetchBuild(build, workspace, options, deadline));
    if ('cause' in folder) return folder;
    for (const path of folder.differences) isolation.differing.add(path);
    // The other sides' files too: a cache that still names them then reads them, which shows.
    for (const one of folders()) if (one !== inWorkspace || buildsInWorkspace) isolation.touchDiffering(one);
    return mustBuild() ? runBuild(build, folder, deadline - performance.now()) : undefined;
  }

  async function activate(side: Side): Promise<Failure | undefined> {
    const build = buildOf(side);
    if (build.failure) return build.failure;
    if (build !== active) {
      active = undefined;
      build.failure = await changeTo(build).catch((error) =>
        newFailure('external', `no checkout could be made: ${messageOf(error)}`),
      );
      if (build.failure) return build.failure;
      active = build;
    }
    const phase = isOvertaken(build) ? 'launches after another build' : 'launches';
    if (build.folder && !isolation.isWatching()) isolation.watch(build.folder, foreignTo(build), phase);
    return undefined;
  }

  function whyVoid(base: Side, head: Side, recorded: NamedValues | undefined): VoidPairs | undefined {
    isolation.stop();
    const [from, to] = [buildOf(base).folder, buildOf(head).folder];
    if (!from || !to) return undefined;
    const read = isolation.foreignReads.get(from) ?? isolation.foreignReads.get(to);
    if (read) {
      const reason = readOtherSide(isolation.foreignReads.has(from) ? 'base' : 'head', read.path);
      if (!read.afterOtherBuild) return { reason, retry: false };
      sharedInstall ??= `the path to ${quote(read.path)}`;
      for (const [folder, one] of isolation.foreignReads)
        if (one.afterOtherBuild) isolation.foreignReads.delete(folder);
      active = undefined;
      return { reason, retry: true };
    }
    const made = to !== inWorkspace && from.given?.find((path) => to.products.includes(path));
    if (made) return { reason: givenHeadsProduct(made), retry: false };
    const { repinned, added } = changedRequirements(from.top, to.top, isolation.differing);
    const versions = { base: base.packages(), head: head.packages(), recorded };
    const reason =
      sharedChangedPackage(versions, repinned, packagesIn(to.sites)) ??
      usedAddedPackage(packagesIn(from.sites), added, recorded);
    return reason ? { reason, retry: false } : undefined;
  }

  /** Later steps, and the user's own next launch, must get the head's code. */
  async function restoreHead(): Promise<Failure | undefined> {
    const copy = [...builds.values()].find(({ commit, folder }) => !commit && folder !== inWorkspace);
    if (buildsInWorkspace) return active === own ? undefined : activate(own.side);
    isolation.stop();
    const compiled = isolation.lastRead.filter((path) => COMPILED_SOURCE.test(path));
    if (active?.commit) touch(compiled.map((path) => join(top, path)));
    return copy && lastBuilt.commit && !areApart() ? activate(copy.side) : undefined;
  }

  async function close(): Promise<Caveat[]> {
    const unproved = [...isolation.unobserved];
    const repeated = rebuilds;
    try {
      const notRestored = signal.aborted ? undefined : await restoreHead();
      rememberOutputs(workspace);
      const restored = buildsInWorkspace && own.folder === inWorkspace;
      return sideCaveats({ sharedInstall, rebuilds: repeated, unproved, notRestored, restored });
    } finally {
      await options.endLaunches();
      for (const build of builds.values()) build.remove?.();
      restoreEditableInstalls(top, workspace.sites);
    }
  }

  return {
    workspace: own.side,
    head(): Side {
      if (!buildsInWorkspace) leaveWorkspace();
      return own.side;
    },
    open: (commit) => open(commit).side,
    activate,
    isActive: (side) => buildOf(side) === active,
    changeCostsBuild: () => [...builds.values()].some(({ commands }) => commands.build) && !areApart(),
    whyVoid,
    differing: isolation.differing,
    close,
  };
}
