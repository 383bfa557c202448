import { namesGpu } from '../model/hardware.ts';
import type { Baseline } from '../model/history.ts';
import { slug, words } from '../model/names.ts';
import type { Params } from '../model/params.ts';
import type { Machine } from '../model/run.ts';
import { latestTracks, seriesKey } from '../model/series.ts';
import { quote } from '../model/text.ts';
import type { CaseComparison } from './case.ts';

/** Detects a job or a case that ran on the CPU, and should have run on a GPU. */

const GPU_BACKEND = words(
  'gpu|cuda|cu(?:blas|dnn)|rocm|hip|metal|mtl|mps|vulkan|sycl|opencl|tensor_?rt|trt|[xnth]pu|mig',
);
const CPU_BACKEND = words('cpu|blas|openblas|xnnpack');

/** Why a job that found no accelerator should have, if so: the branch has histories, and all of them on GPUs. */
export function whyGpuExpected(baselines: readonly Baseline[], { host = '' }: Machine): string | undefined {
  const others = baselines.flatMap((baseline) => baseline.others ?? []);
  if (baselines.some(({ history }) => history) || others.length === 0) return undefined;
  if (!others.every(namesGpu)) return undefined;
  return `The runner ${quote(host)} sees no GPU, and every baseline is from one. Check that the container is given its GPUs (\`--gpus all\`) and that \`CUDA_VISIBLE_DEVICES\` is not empty. If the CPU is meant, set \`hardware\`.`;
}

function runsOn(value: Params[string] | undefined): 'gpu' | 'cpu' | undefined {
  const text = slug(String(value ?? '').replace(/ExecutionProvider/g, ''));
  if (GPU_BACKEND.test(text) || namesGpu(text)) return 'gpu';
  return CPU_BACKEND.test(text) ? 'cpu' : undefined;
}

export interface Fallback {
  /** The setting, with both values, in words. */
  change: string;
  /** The config states the setting, or has changed since the case was last on a GPU. */
  meant: boolean;
}

/** Whether a case says that it ran on the CPU, where its latest run said a GPU. */
export function fallbackOf({ subject, past, reconfigured }: CaseComparison): Fallback | undefined {
  for (const name of ['backend', 'backends', 'device']) {
    const isOn = (kind: string, one: { settings: Params }): boolean =>
      name in one.settings && runsOn(one.settings[name]) === kind;
    const now = [...subject.series.values()].filter((series) => isOn('cpu', series));
    const keys = new Set(now.map(seriesKey));
    const before =
      keys.size > 0 && latestTracks(past).find((track) => keys.has(seriesKey(track)) && isOn('gpu', track));
    if (!before) continue;
    const { settings = {} } = subject.config ?? {};
    return {
      change: `${quote(name)} went from ${quote(String(before.settings[name]))} to ${quote(String(now[0]?.settings[name]))}`,
      meant: name in settings || reconfigured,
    };
  }
  return undefined;
}
