import type { Failure } from '../model/failure.ts';
import { count } from '../model/numbers.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';

/** What the report says of the sides. */

export function readOtherSide(reader: 'base' | 'head', path: string): string {
  const owner = reader === 'base' ? 'head' : 'base';
  return `the ${reader} read the ${owner}'s ${quote(path)}, so both sides may have run the same code. Reach the code by a path within the repository, or through \`$GITHUB_WORKSPACE\`, which is each side's folder`;
}

export function givenHeadsProduct(path: string): string {
  return `the base was given the workspace's ${quote(path)}, which the head's \`build\` makes. Compare with \`perf-regression ab\`, which builds the head first`;
}

interface Findings {
  sharedInstall: string | undefined;
  /** How often a side was built again for its turn. */
  rebuilds: number;
  /** Folders whose file system records no access. */
  unproved: string[];
  notRestored: Failure | undefined;
  /** The last build is the workspace's own. */
  restored: boolean;
}

export function sideCaveats({ sharedInstall, rebuilds, unproved, notRestored, restored }: Findings): Caveat[] {
  const why = sharedInstall
    ? `Both sides build into one install (${sharedInstall})`
    : 'The sides were not seen to run what is in their own folders';
  const notes = [
    rebuilds > 0 &&
      `${why}, so \`build\` ran again ${count(rebuilds, 'time')}. To save those builds, install within the checkout, as into a virtual environment.`,
    unproved.length > 0 &&
      `It is unproved that the base ran its own code, since no access times are recorded in ${listSome(unproved.map(quote))}. Mount with \`relatime\` to have that checked.`,
  ];
  const warnings = [
    notRestored &&
      `The head could not be built again, so later steps may run another commit's code: ${notRestored.cause}`,
    sharedInstall &&
      !restored &&
      `\`build\` replaced ${sharedInstall}, which the workspace may use too. Run your own build again.`,
  ];
  return [
    ...warnings.flatMap((text) => (text ? { level: 'warning' as const, text } : [])),
    ...notes.flatMap((text) => (text ? { level: 'note' as const, text } : [])),
  ];
}
