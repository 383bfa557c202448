import type { Client } from '../../config/config.ts';
import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/params.ts';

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

/** What the client sends in one launch. */
export type Load = Record<Field, number> & Pick<Client, 'api'>;

function clientField(axis: string): Field | undefined {
  const name = axis.toLowerCase().replaceAll('-', '_');
  return AXIS_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Whether a matrix axis sets one of the client's fields. */
export function shapesLoad(axis: string): boolean {
  return axis === 'api' || clientField(axis) !== undefined;
}

export function loadOf(client: Client, params: Params): Load {
  const axes: Partial<Load> = {};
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
  const { concurrency, prompt, output, requests } = { ...client, ...axes };
  const api = params.api ?? client.api;
  if (api !== 'completions' && api !== 'chat') {
    throw new InputError(`the client's \`api\` is completions or chat, not "${api}"`);
  }
  return {
    api,
    concurrency,
    prompt,
    output,
    requests: requests ?? Math.max(MIN_REQUESTS, REQUESTS_PER_SLOT * concurrency),
  };
}
