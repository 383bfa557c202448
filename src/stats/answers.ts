import { count } from '../model/numbers.ts';
import { slowdownRatio } from '../model/units.ts';
import { chanceOfHeads } from './chance.ts';
import type { TestResult } from './history.ts';
import { isOver } from './ratios.ts';

/**
 * McNemar's exact test of two sides' answers to the same prompts. Only prompts that one side got right and the other
 * wrong tell anything: between equally good sides, each is as likely to flip one way as the other.
 */

/** It takes eight flips one way. Further launches would repeat the answers, so no look spends a part of it. */
const PROOF = 0.005;
/** Three flips one way. */
const SUSPICION = 0.13;

export interface AnswersResult extends TestResult {
  /** The answers may well be worse, even if that is unproved or within the threshold. */
  fell: boolean;
}

/** Each side has a `1` or a `0` for each prompt. `thresholdAt` gives the allowed ratio from the base's share. */
export function testAnswers(base: string, head: string, thresholdAt: (baseline: number) => number): AnswersResult {
  const right = (side: string, other?: string): number =>
    [...side].filter((answer, prompt) => answer === '1' && other?.[prompt] !== '1').length;
  const [lost, gained] = [right(base, head), right(head, base)];
  const [baseline, current] = [right(base) / base.length, right(head) / head.length];
  const limit = thresholdAt(baseline);
  const chance = chanceOfHeads(Math.max(lost, gained), lost + gained);
  const [high, low] = [Math.max(baseline, current), Math.min(baseline, current)];
  const isLarge = high > low && isOver(slowdownRatio(low, high, 'higher'), limit);
  const fell = lost > gained && (isLarge || chance <= SUSPICION);
  const doubt = fell && isLarge && chance <= SUSPICION ? 'unsure' : 'same';
  const outcome = isLarge && chance <= PROOF ? (fell ? 'worse' : 'better') : doubt;
  const flips = `${lost} of ${count(base.length, 'answer')} turned wrong, and ${gained} turned right`;
  const reason = lost + gained === 0 ? '' : isLarge && chance > PROOF ? `${flips}: too few to tell from chance` : flips;
  return { outcome, baseline, current, limit, noise: null, reason, fell };
}
