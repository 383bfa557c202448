import { type CaseFields, caseFields, clientVariables } from '../../config/client.ts';
import type { Client } from '../../config/config.ts';
import { InputError } from '../../model/errors.ts';
import { matrixVariable, type Params } from '../../model/params.ts';
import { type PromptFile, readPromptFile } from './prompt-file.ts';

type Field = 'concurrency' | 'prompt' | 'output' | 'requests';

const AXIS_NAMES: [Field, RegExp][] = [
  ['concurrency', /^(max_)?concurrency$/],
  ['prompt', /^(prompt|isl|(prompt|input)_(len|length|tokens))$/],
  ['output', /^(osl|output(_(len|length|tokens))?|max_tokens)$/],
  ['requests', /^((num_)?requests|num_prompts)$/],
];

const MAX_VALUES: Record<Field, number> = { concurrency: 1e5, prompt: 1e7, output: 1e7, requests: 1e7 };

/** Enough for every slot to be refilled several times, so that the first wave does not decide the figures. */
const REQUESTS_PER_SLOT = 4;
const MIN_REQUESTS = 8;
/** Of arrivals, at a rate. */
export const DEFAULT_SECONDS = 10;

/** What the client sends in one launch. `rate` is finite, and with no `concurrency` nothing limits the streams. */
export type Load = Omit<CaseFields, 'rate' | 'prompts'> & {
  api: Client['api'];
  concurrency: number | undefined;
  prompt: number;
  output: number;
  /** Takes the place of `prompt`. */
  file: PromptFile | undefined;
} & ({ rate: number | undefined; requests: number } | { rate: 'max'; requests: number | undefined });

export function clientField(axis: string): Field | undefined {
  const name = axis.toLowerCase().replaceAll('-', '_');
  return AXIS_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Whether a matrix axis sets one of the client's fields. */
export function shapesLoad(axis: string, client: Client): boolean {
  return axis === 'api' || clientField(axis) !== undefined || clientVariables(client).includes(matrixVariable(axis));
}

/** The path of `prompts` starts at `directory`. */
export function loadOf(client: Client, params: Params, directory: string): Load {
  const axes: Partial<Record<Field, number>> = {};
  for (const [axis, value] of Object.entries(params)) {
    const field = clientField(axis);
    if (!field) continue;
    if (field in axes) throw new InputError(`two matrix axes set the client's ${field}; rename \`${axis}\``);
    if (!/^[1-9]\d*$/.test(String(value)) || Number(value) > MAX_VALUES[field]) {
      throw new InputError(
        `the client needs a whole number from 1 to ${MAX_VALUES[field]} for \`${axis}\`, not "${value}"`,
      );
    }
    axes[field] = Number(value);
  }
  const api = params.api ?? client.api;
  if (api !== 'completions' && api !== 'chat') {
    throw new InputError(`the client's \`api\` is completions or chat, not "${api}"`);
  }
  const { rate: asked, prompts, ...fields } = caseFields(client, params);
  if (prompts && axes.prompt) throw new InputError("`prompts` decides the prompts' lengths, so no axis can set them");
  const file = prompts === undefined ? undefined : readPromptFile(prompts, directory);
  const { concurrency = asked ? undefined : 1, prompt, output, requests } = { ...client, ...axes };
  const load = { api, concurrency, prompt, output, file, ...fields } as const;
  if (asked === 'max') return { ...load, rate: asked, requests };
  const rate = asked === Infinity ? undefined : asked;
  const enough = rate ? Math.ceil(DEFAULT_SECONDS * rate) : REQUESTS_PER_SLOT * (concurrency ?? 1);
  return { ...load, rate, requests: requests ?? Math.max(MIN_REQUESTS, enough) };
}

/** A field that is not in use is left out, so that the settings equal those recorded before it existed. */
export function settingsOf({ goodput, body, prefix, file, ...sizes }: Load): Params {
  const entries = [
    ...Object.entries({ ...sizes, prefix: prefix || undefined, ...(file && { prompt: 'a file', prompts: file.hash }) }),
    ...Object.entries(goodput).map(([latency, ms]) => [`goodput.${latency}`, ms && `${ms}ms`]),
    ...Object.entries(body).map(([field, value]) => [`body.${field}`, JSON.stringify(value)]),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
