import type { Checkout } from '../checkout/checkout.ts';
import { decode } from '../formats/text.ts';
import type { NamedValues } from '../model/causes.ts';
import { clip } from '../model/text.ts';
import { type Shell, start } from './process/command.ts';
import { looksSecret } from './secrets/shapes.ts';

const TIMEOUT_MS = 5 * 60_000;
const MAX_BYTES = 2 ** 20;
const MAX_ENTRIES = 5000;
const MAX_VALUE_LENGTH = 200;

/** `name==version`, `name @ url` and `name  version` are packages. `name=value` may be anything. */
const LINE = /^(?:export )?([\w@][\w.@/+:[\]-]{0,99}?)(\s*===?\s*|\s+@\s+|\s+(?=v?\d+\.\S+$)|\s*=\s*)(.+)$/;
const EDITABLE = /^-e (\S+)#egg=([\w.-]+)/;

/** These differ in every job, or between the folders of the two sides. */
const INCIDENTAL =
  /^(GITHUB|RUNNER|ACTIONS|PERF|SLURM|SSH)_|^(_|PWD|OLDPWD|SHLVL|HOSTNAME|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID)$/;

/** Images that name themselves: those of vLLM, SGLang, NGC, Apptainer and GitHub's runners. */
const IMAGE = ['VLLM_IMAGE_TAG', 'SGLANG_IMAGE_TAG', 'NVIDIA_PYTORCH_VERSION', 'APPTAINER_NAME', 'ImageVersion'];

export function imageOf(env: NodeJS.ProcessEnv): NamedValues {
  const image = IMAGE.map((name) => env[name]).find(Boolean);
  return image ? { image: clip(image, MAX_VALUE_LENGTH) } : {};
}

/** The entries of what `environment` printed, less secrets and what only repeats which checkout this is. */
export function parseEnvironment(
  text: string,
  { directory, commit }: Checkout,
  hide: (text: string) => string,
): NamedValues {
  const entries = text.split('\n').flatMap((raw): [string, string][] => {
    const line = raw.trim().slice(0, 10_000).replace(EDITABLE, '$2 @ $1');
    const [, name, separator, value] = LINE.exec(line) ?? [];
    if (!name || !separator || !value || /^=+$/.test(value) || INCIDENTAL.test(name)) return [];
    const isPackage = separator.trim() !== '=' && /^(v?\d+\.|\S+:\/\/)/.test(value);
    // A package may well be called `secretstorage`.
    if (hide(value) !== value || looksSecret(isPackage ? '' : name, value)) return [];
    // The project's own version changes with every commit.
    if (commit && value.includes(commit.slice(0, 7))) return [];
    const known = isPackage ? name.toLowerCase().replaceAll('_', '-') : name;
    // `/app` is no part of `/app-data` or `/opt/app`.
    const local = value.replaceAll(directory, (found, at) =>
      /[\w.-]/.test((value[at - 1] ?? '') + (value[at + found.length] ?? '')) ? found : '.',
    );
    return [[known, clip(local, MAX_VALUE_LENGTH)]];
  });
  return Object.fromEntries(entries.slice(0, MAX_ENTRIES));
}

/** Runs `environment` in a checkout. Its output stays out of the log, since it may hold secrets. */
export async function recordEnvironment(
  command: string,
  checkout: Checkout,
  outer: Omit<Shell, 'cwd'>,
  hide: (text: string) => string,
): Promise<{ values: NamedValues } | { failure: string }> {
  const env = { ...outer.env, ...checkout.env, PERF_COMMIT: checkout.commit };
  const shell = { ...outer, env, cwd: checkout.directory, log: { ...outer.log, output: (): void => {} } };
  const chunks: Buffer[] = [];
  let size = 0;
  const running = start(checkout.relocate?.(command) ?? command, shell, (bytes) => {
    size += bytes.length;
    if (size <= MAX_BYTES) chunks.push(bytes);
  });
  const failure = await running.wait(TIMEOUT_MS, outer.signal);
  await running.end();
  if (failure) return { failure: `it ${failure.phrase}` };
  if (size > MAX_BYTES) return { failure: 'it printed more than 1 MiB' };
  const text = decode(Buffer.concat(chunks));
  const values = parseEnvironment(text, checkout, hide);
  if (Object.keys(values).length > 0 || !text.trim()) return { values };
  return { failure: 'it printed no `name=value` or `name==version` line that can be kept' };
}
