import { basename, dirname, join } from 'node:path';
import type { BuildFolder } from '../checkout/checkout.ts';
import { filesUnder, isWithin, lstatOf, statOf } from '../checkout/files.ts';
import { gitList, gitLookUp } from '../checkout/git.ts';
import { recordsReads, touch, watchReads } from '../checkout/times.ts';

/** Tells from access times what each side's builds and launches read, and so whether the sides are apart. */

/** For one folder. A build tree may hold far more, and each is looked at in every turn. */
const MAX_WATCHED_PRODUCTS = 20_000;

/** A file of another side that a side read. */
export interface ForeignRead {
  path: string;
  /** Another side's build had run since its own, so a build of its own may mend it. */
  afterOtherBuild: boolean;
}

export interface Isolation {
  /** The paths in which some side differs from the workspace. */
  differing: Set<string>;
  /** The first, by the folder of the side that read it. */
  foreignReads: Map<BuildFolder, ForeignRead>;
  /** Folders whose file system records no access. */
  unobserved: Set<string>;
  /** Whether a side's launches have run what is in its own folder, as opposed to something that its build installed. */
  ranOwnFiles: boolean;
  /** The differing files that the latest launches read. */
  lastRead: string[];
  touchDiffering(folder: BuildFolder): void;
  /** Starts to watch a build or the launches of `active`. It must not read the files of `others`. */
  watch(active: BuildFolder, others: readonly BuildFolder[], phase: Phase): void;
  /** Takes note of what was read so far. */
  look(): void;
  /** The same, and then reads count for nothing until the next `watch`. */
  stop(): void;
  isWatching(): boolean;
}

type Phase = 'build' | 'launches' | 'launches after another build';

export function openIsolation(): Isolation {
  const products = new WeakMap<readonly string[], string[]>();
  const probed = new Set<string>();
  const readByBuild = new Map<BuildFolder, string[]>();
  let look: (() => void) | undefined;

  /** A submodule differs in any of its files. */
  const differingFiles = ({ top }: BuildFolder): string[] =>
    [...self.differing]
      .map((path) => join(top, path))
      .flatMap((path) =>
        statOf(join(path, '.git')) ? gitList(path, 'ls-files', '-z').map((inner) => join(path, inner)) : path,
      );

  /** Python looks through the metadata on its path, and a module that does not differ is the same on both sides. */
  function productFiles(folder: BuildFolder): string[] {
    const visits = { left: MAX_WATCHED_PRODUCTS };
    const all =
      products.get(folder.products) ?? folder.products.flatMap((to) => filesUnder(join(folder.top, to), visits));
    products.set(folder.products, all);
    const modules = differingFiles(folder).filter((path) => path.endsWith('.py'));
    const bytecode = modules.flatMap((path) =>
      filesUnder(join(dirname(path), '__pycache__'), { left: MAX_WATCHED_PRODUCTS }).filter((cached) =>
        basename(cached).startsWith(basename(path).slice(0, -'py'.length)),
      ),
    );
    return [...all.filter((path) => !/\/(__pycache__|[^/]*\.(egg|dist)-info)\//.test(path)), ...bytecode];
  }

  function filesOf(folder: BuildFolder): string[] {
    const files = [...differingFiles(folder), ...productFiles(folder)].filter((path) => lstatOf(path)?.isFile());
    if (files[0] && !probed.has(folder.top) && !recordsReads(files[0])) self.unobserved.add(folder.top);
    if (files[0]) probed.add(folder.top);
    return files;
  }

  function noteOwnReads(active: BuildFolder, read: readonly string[], phase: Phase): void {
    const differing = new Set(differingFiles(active));
    const sources = read.filter((path) => differing.has(path));
    if (phase === 'build') {
      readByBuild.set(active, sources);
      return;
    }
    if (read.length > 0) self.lastRead = sources.map((path) => path.slice(active.top.length + 1));
    const built = readByBuild.get(active);
    // With no product in use, a change that the build read and no launch did may have gone into an install.
    if (built && read.length > 0)
      self.ranOwnFiles ||= read.length > sources.length || built.every((path) => sources.includes(path));
  }

  const self: Isolation = {
    differing: new Set(),
    foreignReads: new Map(),
    unobserved: new Set(),
    ranOwnFiles: false,
    lastRead: [],
    touchDiffering: (folder) => touch(differingFiles(folder)),
    watch(active, others, phase): void {
      const own = filesOf(active);
      // Installers and compiler caches may give both sides hard links to one file.
      const inodes = new Set(own.map((path) => lstatOf(path)?.ino));
      const isLinked = (path: string): boolean => (lstatOf(path)?.nlink ?? 0) > 1 && inodes.has(lstatOf(path)?.ino);
      const indexes = new Map(
        others.map((one) => [join(gitLookUp(one.top, 'rev-parse', '--absolute-git-dir'), 'index'), one]),
      );
      const foreign = others.flatMap(filesOf).filter((path) => !isLinked(path));
      const findRead = watchReads([...own, ...foreign, ...indexes.keys()]);
      look = (): void => {
        const all = findRead();
        // An editor's `git status` reads the index, and then every tracked file whose times have changed.
        const byGit = new Set(
          [...indexes].flatMap(([index, one]) => (all.includes(index) ? [index, ...differingFiles(one)] : [])),
        );
        const read = all.filter((path) => !byGit.has(path));
        const path = read.find((one) => !isWithin(active.top, one));
        if (!path) noteOwnReads(active, read, phase);
        else if (!self.foreignReads.has(active))
          self.foreignReads.set(active, { path, afterOtherBuild: phase === 'launches after another build' });
      };
    },
    look: () => look?.(),
    stop(): void {
      look?.();
      look = undefined;
    },
    isWatching: () => !!look,
  };
  return self;
}
