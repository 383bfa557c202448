import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Config, Suite } from '../../config/config.ts';
import { hasSecretName, looksRandom, looksSecret, MIN_SECRET_LENGTH } from './shapes.ts';

/**
 * GitHub does not tell an action which variables hold secrets, and any list of their names misses some. So every
 * variable counts as one, unless it is known to be harmless.
 */

/** For a variable that is called a password or a key. */
const MIN_NAMED_LENGTH = 6;

/** The system, the runner or this program sets these. */
const HARMLESS = [
  /^(_|HOME|PWD|OLDPWD|TMPDIR|SHELL|USER|LOGNAME|HOSTNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLORTERM|LS_COLORS)$/,
  /^(|LD_LIBRARY_|LIBRARY_|PYTHON|MAN)PATH$|^(CUDA|NVIDIA|HIP|ROCR)_VISIBLE_DEVICES$/,
  /^GITHUB_(ACTION(_REF|_REPOSITORY)?|(TRIGGERING_)?ACTOR|(API|GRAPHQL|SERVER)_URL|(BASE_|HEAD_)?REF|JOB|SHA)$/,
  /^GITHUB_((EVENT|REF)_NAME|(ACTOR|RUN)_ID|REPOSITORY(_OWNER)?(_ID)?|WORKFLOW(_REF|_SHA)?)$/,
  /^RUNNER_(NAME|ENVIRONMENT|TRACKING_ID)$|^PERF_(COMMIT|DEVICES|ID|SEED)$/,
  // No command gets the action's inputs, so none can print them, and they hold the commands that a report shows.
  /^(INPUT|STATE)_(?!GITHUB-TOKEN$)/,
];

/** Settings of engines and libraries. They are harmless where their value is a name. */
const SETTING =
  /^(CUDA|CUDNN|CUBLAS|NCCL|HIP|HSA|OMP|MKL|(PY)?TORCH|TRITON|VLLM|SGLANG|TRTLLM|GGML|SLURM)_|^MODEL(_NAME|_ID)?$|_VERSION$/;

export interface Secret {
  name: string;
  value: string;
  /** It reads as the name of a model or a setting, which results and their history keep. */
  isName: boolean;
}

function isHarmless(name: string, value: string): boolean {
  if (value.length < (hasSecretName(name) ? MIN_NAMED_LENGTH : MIN_SECRET_LENGTH)) return true;
  return HARMLESS.some((rule) => rule.test(name)) || (isAbsolute(value) && existsSync(value));
}

function readsAsName(name: string, value: string): boolean {
  return /^[\p{L}\d_./:@+=, -]+$/u.test(value) && !looksRandom(value) && !looksSecret(name, value);
}

/** Of the job's environment, and of the suites' `env`, which is in the repository and so goes by its looks. */
export function secretsIn(env: NodeJS.ProcessEnv, config?: Pick<Config, 'suites' | 'build' | 'standalone'>): Secret[] {
  const { suites = [], build, standalone } = config ?? {};
  // A workflow may have written a secret into the commands that it gives as inputs.
  const written = JSON.stringify(standalone ? [suites, build] : suites.map(({ name, cells }) => [name, cells]));
  // A case is named by these in any event.
  const axes = new Set(suites.flatMap(({ cells }) => cells.flatMap((cell) => Object.values(cell).map(String))));
  const ofSuites = suites.flatMap((suite) => Object.entries(suite.env)).filter((entry) => looksSecret(...entry));
  return [...Object.entries(env), ...ofSuites].flatMap(([name, given = '']) => {
    const value = given.trim();
    if (isHarmless(name, value) || axes.has(value)) return [];
    const isName = readsAsName(name, value);
    return isName && (SETTING.test(name) || written.includes(value)) ? [] : { name, value, isName };
  });
}

/**
 * A profile can hold its process's environment, in a format that cannot be searched. So that process gets no credential,
 * and no other random text unless it is a path or the suite's commands name it, as they may an image or a revision.
 */
export function profiledEnv<T extends NodeJS.ProcessEnv>(env: T, suite: Suite): T {
  const named = new Set(JSON.stringify(suite).match(/\w+/g));
  const isNeeded = (name: string, value: string): boolean =>
    !looksRandom(value) || isAbsolute(value) || named.has(name) || isHarmless(name, value);
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = '']) => !looksSecret(name, value) && isNeeded(name, value)),
  ) as T;
}
