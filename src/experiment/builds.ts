import { realpathSync } from 'node:fs';
import { type BuildFolder, checkOut } from '../checkout/checkout.ts';
import { claimFolder, removeFolder } from '../checkout/folder.ts';
import type { Workspace } from '../checkout/workspace.ts';
import type { NamedValues } from '../model/causes.ts';
import { type Failure, newFailure } from '../model/failure.ts';
import { shellWord } from '../runner/environment.ts';
import { type Commands, configIn, headCommands, ownCommands } from './commands.ts';
import type { Side, SidesOptions } from './side.ts';
import { editsJob } from './workflow.ts';

/** One commit's folder and build, which several sides may share. */
export interface Build {
  side: Side;
  /** Undefined for the workspace, and for a copy of it. */
  commit: string | undefined;
  /** It is the workspace, or the copy that has taken its place. */
  standsInForWorkspace: boolean;
  commands: Commands;
  folder?: BuildFolder | undefined;
  /** Set once it has been built. */
  packages?: NamedValues | undefined;
  failure?: Failure | undefined;
  /** Set while it has a folder of its own. */
  remove?: (() => void) | undefined;
}

export function newBuild({ config, head }: SidesOptions, commit: string | undefined): Build {
  const side: Side = {
    commit: commit ?? head.commit,
    checkout: { ...head, commit: commit ?? head.commit },
    caseOf: (item) => build.commands.caseOf(item),
    borrowedHash: (item) => build.commands.borrowedHash(item),
    packages: () => build.packages ?? {},
  };
  const build: Build = { side, commit, standsInForWorkspace: false, commands: headCommands(config) };
  return build;
}

/** Gives a build a folder with its commit in it, and that commit's commands. */
export async function fetchBuild(
  build: Build,
  workspace: Workspace,
  { config, shell, token }: SidesOptions,
  deadline: number,
): Promise<BuildFolder | Failure> {
  const { top } = workspace;
  if (!workspace.isClone) {
    const cause = `git finds no commit in ${top}, so no other can be checked out. Run in a clone (after a checkout with \`path\`, set \`working-directory\`); in a container, install git before actions/checkout`;
    return newFailure('external', cause);
  }
  const path = claimFolder(top);
  const command = `rm -rf ${shellWord(path)} && rm -f ${shellWord(`${path}.lock`)}`;
  let forget = (): void => {};
  build.remove = (): void => {
    removeFolder(path, shell.log);
    build.folder = build.packages = build.remove = undefined;
    forget();
  };
  forget = shell.journal.add({ what: 'the removal of a checkout', command });
  const { commit, standsInForWorkspace } = build;
  const folder = await checkOut(workspace, path, { commit, standsInForWorkspace, token, deadline }, shell);
  if ('cause' in folder) return folder;
  Object.assign(build.side.checkout, folder.checkout);
  const own = commit && config.file && configIn(path, top, realpathSync(config.file), config, shell.log);
  if (own) build.commands = ownCommands(own, config);
  // No history has this hash, so a head that is beyond its history is not cleared by pairs.
  if (commit && editsJob(path, top, folder.differences, shell.env.GITHUB_JOB ?? ''))
    build.commands = { ...build.commands, borrowedHash: () => 'workflow' };
  build.folder = folder;
  return folder;
}
