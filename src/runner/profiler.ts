import { isProfiledEngine, type Suite } from '../config/config.ts';

export function engineVariables({ profile }: Suite, folder: string): Record<string, string> {
  // vLLM before 0.13 is set up by these. Later ones take flags.
  if (profile === 'vllm') return { VLLM_TORCH_PROFILER_DIR: folder, VLLM_TORCH_PROFILER_WITH_STACK: '0' };
  return profile === 'sglang' ? { SGLANG_TORCH_PROFILER_DIR: folder } : {};
}

const namesFolder = (...commands: (string | undefined)[]): boolean => /\bPERF_PROFILE_DIR\b/.test(commands.join(' '));

/**
 * Whether every start of the server has the engine's own profiler, which is idle until `/start_profile`. Flags that go by
 * `PERF_PROFILE_DIR` need `counts` for that, since an engine that does not know them would no longer start.
 */
export function hasIdleProfiler({ counts, profile, server, setup, teardown }: Suite): boolean {
  if (!server || namesFolder(setup, teardown)) return false;
  if (namesFolder(server.run)) return !!counts && /torch_profiler_dir/i.test(server.run);
  return profile === 'vllm' || (!!counts && isProfiledEngine(profile));
}

export function idleProfilerVariables(suite: Suite, folder: string): Record<string, string> {
  return { ...engineVariables(suite, folder), ...(namesFolder(suite.server?.run) && { PERF_PROFILE_DIR: folder }) };
}

export const needsFixture = ({ server, setup }: Suite): boolean => !!(server ?? setup);

/** Whether the server or the `setup` of a timed launch lacks something that a profile needs, such as a wrapper. */
export function needsOwnStart(suite: Suite): boolean {
  const { profile, server, setup, teardown } = suite;
  if (hasIdleProfiler(suite)) return false;
  return profile === 'vllm' || namesFolder(server?.run, server?.stop, setup, teardown);
}
