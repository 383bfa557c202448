import type { Side } from '../experiment/side.ts';
import type { CaseState, Session } from './session.ts';

/**
 * Call it after the base's launch of a pair. Where an earlier pair gave two outputs, and nothing tells whether the base
 * agrees with itself, it launches the base once more with this pair's seed.
 */
export async function repeatBase(state: CaseState, session: Session, side: Side): Promise<void> {
  const { digests } = session.compareCase(state.result);
  const inDoubt = digests.some(({ outcome, paired, level }) => outcome === 'unproven' && paired && level !== 'info');
  if (!inDoubt || state.result.baseRepeat || session.stopped()) return;
  // The sides have a start each, and the output may differ from one start to the next.
  if (state.item.suite.server) await session.reset();
  const outcome = await session.launch(state, { why: 'base, same seed', ahead: 0, index: state.launched, side });
  if (!('failure' in outcome)) state.result = { ...state.result, baseRepeat: outcome };
}
