import type { PhaseName } from './profile.ts';

export interface Step {
  /** Who marked it, best first: vLLM, SGLang, PyTorch. Their marks nest, so only one of them counts. */
  marker: 0 | 1 | 2;
  phase: PhaseName;
  /** 0 where the name does not say. */
  tokens: number;
}

/** `execute_context_1(512)_generation_4(4)`: requests, with their tokens in brackets, bare or after `sq`. */
const VLLM = /^execute_(?:\d+_)?context_(\d+)\((?:sq)?(\d+)[^)]*(?:\)_generation_\d+\((?:sq)?(\d+))?/;

/** `step[DECODE bs=32]`, `step[EXTEND bs=1 toks=512]` */
const SGLANG = /^step\[(\w+)(?: bs=(\d+))?(?: toks=(\d+))?/;

/** The step that an annotation marks. */
export function stepOf(name: string): Step | undefined {
  const [vllm, requests, prompt, generated = 0] = VLLM.exec(name) ?? [];
  if (vllm) {
    const tokens = Number(prompt) + Number(generated);
    // The scheduler also runs steps with nothing in them. A table may have cut the second count off.
    if (tokens === 0 && !name.endsWith('...')) return undefined;
    return { marker: 0, phase: Number(requests) > 0 ? 'prefill' : 'decode', tokens };
  }
  const [, mode, batch, tokens] = SGLANG.exec(name) ?? [];
  if (mode && mode !== 'IDLE') {
    const prefill = /^(EXTEND|MIXED|.*PREFILL)$/i.test(mode);
    return { marker: 1, phase: prefill ? 'prefill' : 'decode', tokens: Number(tokens ?? batch ?? 0) };
  }
  return /^ProfilerStep[#*]/.test(name) ? { marker: 2, phase: '', tokens: 0 } : undefined;
}

export function ofBestMarker<T extends Step>(steps: readonly T[]): T[] {
  const best = steps.reduce((least, { marker }) => Math.min(least, marker), 2);
  return steps.filter(({ marker }) => marker === best);
}

/** Steps with their starts. */
export type Marks = (Step & { start: number })[];

/** The phase at a time, given steps in their order. A step lasts until the next begins, since engines sample outside the annotation. */
export function phaseAt(steps: Marks, time: number): PhaseName | undefined {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((steps[middle]?.start ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return steps[low - 1]?.phase;
}
