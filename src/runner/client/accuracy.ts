import type { Metric } from '../../model/run.ts';
import { dispatch } from './arrivals.ts';
import type { Ask } from './endpoint.ts';
import type { Load } from './load.ts';

/** Enough to show a fall of a few percent. Every server start pays for them. */
const MAX_PROMPTS = 1000;
/** For a case that has a rate and no concurrency. */
const DEFAULT_CONCURRENCY = 16;

export interface Accuracy {
  metric: Metric;
  /** The share of all answers that were wrong and ended at `output` tokens. */
  cutOff: number;
}

/** Asks the prompts that have an `expect`, as they are written. No seed chooses them, so any two runs can be compared. */
export async function measureAccuracy(ask: Ask, load: Load, signal: AbortSignal): Promise<Accuracy | undefined> {
  const all = load.file?.prompts.filter(({ expect }) => expect) ?? [];
  const requests = Math.min(all.length, MAX_PROMPTS);
  if (requests === 0) return undefined;
  const concurrency = load.concurrency ?? DEFAULT_CONCURRENCY;
  const outcomes = await dispatch({ requests, concurrency }, 0, signal, async (request) => {
    const prompt = all[Math.floor((request * all.length) / requests)] ?? {};
    const what = `request ${request + 1} of ${requests} for \`accuracy\``;
    const { reply, outputTokens } = await ask(what, prompt, load.output, { ignore_eos: null, min_tokens: null });
    return reply.includes(prompt.expect ?? '') ? 'right' : outputTokens < load.output ? 'wrong' : 'cut off';
  });
  const share = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length / requests;
  const answers = outcomes.map((outcome) => (outcome === 'right' ? '1' : '0')).join('');
  return {
    metric: { metric: 'accuracy', unit: '', better: 'higher', value: share('right'), exact: true, answers },
    cutOff: share('cut off'),
  };
}
