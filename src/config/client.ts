import * as z from 'zod';
import { InputError } from '../model/errors.ts';
import { matrixVariable, type Params, type Scalar } from '../model/params.ts';
import type { Client, LatencyTargets } from './config.ts';
import { parseValue } from './parse.ts';
import { duration, oneOf, quantity, strict, suggest, text, typed, whole } from './values.ts';

/** The client decides these fields of a request, or depends on them to time it. */
const OWN_FIELDS: Record<string, string> = {
  model: 'Use `client.model`',
  prompt: 'Use `client.prompt` or `client.prompts`',
  messages: 'Use `client.prompts`',
  max_tokens: 'Use `client.output`',
  max_completion_tokens: 'Use `client.output`',
  n: 'It times one answer for each request',
  stream: 'It times a stream',
};

const rate = typed('requests a second, such as 0.5 or 20, inf for no pacing, or max to search', (value) => {
  if (/^max$/i.test(value)) return 'max' as const;
  if (/^\.?inf(inity)?$/i.test(value)) return Infinity;
  const { value: amount = 0, unit = '' } = quantity.safeParse(value).data ?? {};
  return amount > 0 && amount <= 100_000 && /^((req|requests)? ?\/ ?s|[qr]ps)?$/i.test(unit) ? amount : undefined;
});

const prefix = whole(0, 10_000_000);

/** `MATRIX_RATE`, for a value that is `$MATRIX_RATE` or `${MATRIX_RATE}`. */
function variableOf(value: unknown): string | undefined {
  return typeof value === 'string' ? /^\$\{?(MATRIX_\w+)\}?$/.exec(value.trim())?.[1] : undefined;
}

function orAxis(schema: z.ZodType<number | 'max'>): z.ZodType<number | string> {
  const error = 'expected a single value. For several, make them an axis and write $MATRIX_NAME';
  return z.union([z.string(), z.number()], { error }).transform((value, context) => {
    if (variableOf(value)) return String(value);
    const parsed = schema.safeParse(value);
    for (const { message } of parsed.error?.issues ?? []) context.addIssue(message);
    return parsed.data ?? z.NEVER;
  });
}

export const client = strict({
  url: text.optional().describe("The server's address. Default: the origin of `server.ready`."),
  api: oneOf(['completions', 'chat']).prefault('completions').describe('The endpoint.'),
  model: text.optional().describe('Default: the first model that the server lists.'),
  concurrency: whole(1, 100_000).optional().describe('Streams at once. Default: 1, or with `rate` no limit.'),
  prompt: whole(1, 10_000_000).prefault(128).describe('Prompt tokens.'),
  prompts: text
    .optional()
    .describe('A JSON Lines file of `prompt` or `messages`, in place of `prompt`. With `expect`, adds `accuracy`.'),
  output: whole(1, 10_000_000).prefault(128).describe('Output tokens.'),
  requests: whole(1, 10_000_000).optional().describe('Requests in a launch. Default: from the concurrency or rate.'),
  rate: orAxis(rate)
    .optional()
    .describe('Requests a second, as Poisson arrivals. `max` searches for the highest that meets `goodput`.'),
  prefix: orAxis(prefix).optional().describe('Tokens that all requests share, before their `prompt`.'),
  goodput: strict({
    ttft: orAxis(duration).optional().describe('The longest time to first token, as in `500ms`.'),
    tpot: orAxis(duration).optional().describe('The longest time per output token.'),
    e2el: orAxis(duration).optional().describe('The longest end-to-end latency.'),
  })
    .optional()
    .describe('Latency targets. Adds the metric `request_goodput`.'),
  body: z
    .record(z.string(), z.unknown(), { error: 'expected a mapping of fields to values, such as { top_k: 1 }' })
    .superRefine((body, context) => {
      for (const field of Object.keys(body).filter((name) => Object.hasOwn(OWN_FIELDS, name))) {
        context.addIssue({ code: 'custom', path: [field], message: `the client sets it. ${OWN_FIELDS[field]}` });
      }
    })
    .optional()
    .describe('Further fields for each request.'),
});

/** The `MATRIX_` variables that stand for values of the client. */
export function clientVariables({ rate, prompts, prefix, goodput, body }: Client): string[] {
  const within = (value: unknown): string[] =>
    typeof value === 'object' && value ? Object.values(value).flatMap(within) : [variableOf(value) ?? []].flat();
  return within([rate, prompts, prefix, goodput, body]);
}

/** A case that lacks the axis, as one from `include` may, goes without the value. */
function axisValue(variable: string, params: Params): Scalar | undefined {
  return Object.entries(params).find(([axis]) => matrixVariable(axis) === variable)?.[1];
}

/** Keys are sorted, so that their order in the config is no change of settings. */
function fillBody(value: unknown, params: Params): unknown {
  if (Array.isArray(value)) return value.map((item) => fillBody(item, params));
  if (typeof value === 'object' && value) {
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    const filled = entries.map(([name, inner]) => [name, fillBody(inner, params)]);
    return Object.fromEntries(filled.filter(([, inner]) => inner !== undefined));
  }
  const variable = variableOf(value);
  if (!variable) return value;
  // A matrix keeps `1.0` as text, and a server wants a number.
  const given = axisValue(variable, params);
  return typeof given === 'string' && /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(given) ? Number(given) : given;
}

/** The client's fields that may name an axis, with one case's values. */
export interface CaseFields {
  rate: number | 'max' | undefined;
  prompts: string | undefined;
  prefix: number | undefined;
  goodput: LatencyTargets<number>;
  body: Record<string, unknown>;
}

export function caseFields(client: Client, params: Params): CaseFields {
  const fill = <T>(value: T | string | undefined, schema: z.ZodType<T>): T | undefined => {
    if (typeof value !== 'string' || !variableOf(value)) return value as T | undefined;
    const given = axisValue(variableOf(value) ?? '', params);
    return given === undefined ? undefined : parseValue(given, schema, value);
  };
  const { ttft, tpot, e2el } = client.goodput ?? {};
  return {
    rate: fill(client.rate, rate),
    prompts: fill(client.prompts, text),
    prefix: fill(client.prefix, prefix),
    goodput: { ttft: fill(ttft, duration), tpot: fill(tpot, duration), e2el: fill(e2el, duration) },
    body: fillBody(client.body ?? {}, params) as Record<string, unknown>,
  };
}

/** What is wrong with the axes that the client names, or with their values. */
export function clientProblem(client: Client, cells: readonly Params[]): string | undefined {
  const variables = clientVariables(client);
  const known = [...new Set(cells.flatMap(Object.keys))].map(matrixVariable);
  const unknown = variables.find((variable) => !known.includes(variable));
  if (unknown) return `no axis gives $${unknown}. ${known.length > 0 ? suggest(unknown, known) : 'Add a `matrix`.'}`;
  try {
    const aimless = (cells.length > 0 ? cells : [{}])
      .map((params) => caseFields(client, params))
      .some(({ rate, goodput }) => rate === 'max' && !Object.values(goodput).some(Boolean));
    return aimless ? '`rate: max` needs a target to meet, as in `goodput: { ttft: 500ms }`' : undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
