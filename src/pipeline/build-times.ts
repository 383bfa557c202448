import type { Config } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import type { BuildsLeft } from '../experiment/forecast.ts';
import type { Session } from '../experiment/session.ts';
import type { CheckoutSettings, Sides } from '../experiment/side.ts';

export interface TimedBuilds {
  /** The same sides, timed. */
  sides: Sides;
  /** The longest that a side took to be checked out and built, if any was. */
  buildSeconds(): number | undefined;
  buildsLeft(): BuildsLeft;
}

export function timeBuilds(
  sides: Sides,
  states: readonly CaseState[],
  session: Session,
  { config, checkouts }: { config: Config; checkouts?: CheckoutSettings | undefined },
): TimedBuilds {
  const built = new Set([sides.workspace.checkout]);
  // The action builds only the base. The CLI builds a copy of the working tree too.
  const pending = { base: true, head: !checkouts?.buildsInWorkspace };
  let longest: number | undefined;
  const activate: Sides['activate'] = async (side) => {
    const before = session.elapsed();
    const failure = await sides.activate(side);
    if (failure || built.has(side.checkout)) return failure;
    built.add(side.checkout);
    longest = Math.max(longest ?? 0, (session.elapsed() - before) / 1000);
    pending[pending.base && session.launched() > 0 ? 'base' : 'head'] = false;
    return undefined;
  };
  function buildsLeft(): BuildsLeft {
    // With an axis, there is one build, and it comes before any launch.
    if (!config.build || states[0]?.result.axis) return { seconds: 0, pending, repeat: false };
    const learned = states.map(({ result }) => session.compareCase(result).past?.seconds?.build).find(Boolean);
    return { seconds: longest ?? learned, pending, repeat: pending.base || sides.changeCostsBuild() };
  }
  return { sides: { ...sides, activate }, buildSeconds: () => longest, buildsLeft };
}
