import type { BuildShell, Checkout } from '../checkout/checkout.ts';
import type { GitToken } from '../checkout/git.ts';
import type { Config } from '../config/config.ts';
import type { NamedValues } from '../model/causes.ts';
import type { Failure } from '../model/failure.ts';
import type { Caveat } from '../model/run.ts';
import type { Commands } from './commands.ts';

/**
 * A commit, that commit's commands, a folder and a build. All but `commit` is known once it has been activated. Sides
 * with one `checkout` share a build, so `{ ...side, caseOf }` launches other cases on the same one.
 */
export interface Side extends Pick<Commands, 'caseOf' | 'borrowedHash'> {
  /** For the working tree, the commit that it is based on. */
  commit: string;
  checkout: Checkout;
  /** The versions of its Python packages, by name. */
  packages(): NamedValues;
}

/** Why the pairs of two sides clear nothing: they may have run the same code. */
export interface VoidPairs {
  /** The cause and the remedy. */
  reason: string;
  /** Builds were skipped, and no longer are. New pairs may be valid. */
  retry: boolean;
}

/** The sides of one job. The workspace is active at first. */
export interface Sides {
  /** The user's working directory, as the steps before built it. The CLI can launch it only until another side's turn. */
  workspace: Side;
  /** The workspace's code, as a side of pairs: the workspace itself in the action, and a private copy in the CLI. */
  head(): Side;
  /** A commit, by its full id, or else a clean copy of the working tree. Nothing is fetched or built yet. */
  open(commit: string | undefined): Side;
  /**
   * Gives a side its turn: ends the other's server, fetches and builds it on first use, builds it again unless the
   * installs are shown to be apart, and touches the files that differ. A side that has failed keeps its failure.
   */
  activate(side: Side): Promise<Failure | undefined>;
  isActive(side: Side): boolean;
  /** Whether going back to a side builds it again. A side's first launches may show that there is no need. */
  changeCostsBuild(): boolean;
  /** Ask once the pairs are taken. `recorded` are the packages of the baseline's latest run. */
  whyVoid(base: Side, head: Side, recorded: NamedValues | undefined): VoidPairs | undefined;
  /** The tracked paths in which the sides so far differ from the workspace. */
  differing: ReadonlySet<string>;
  /** Leaves the head's build as the last, where that matters, and removes the folders. */
  close(): Promise<Caveat[]>;
}

/** What the action allows, and the CLI does not. */
export interface CheckoutSettings {
  token?: GitToken | undefined;
  /** The workspace is the job's, and later steps use it. So it is a side, and `build` may run in it. */
  buildsInWorkspace?: boolean | undefined;
}

export interface SidesOptions extends CheckoutSettings {
  config: Config;
  /** The user's working directory. */
  head: Checkout;
  shell: BuildShell;
  /** Stops the server, and tears down. */
  endLaunches(): Promise<void>;
  /** What is left of the budget, in milliseconds. */
  remaining(): number;
}
