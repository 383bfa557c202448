import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { decodeText } from '../../formats/text.ts';
import { InputError } from '../../model/errors.ts';

const MAX_MIB = 64;

const MESSAGES = '`messages` must be a list such as [{"role": "user", "content": "Hi"}]';
const EXPECT = '`expect` must be the text that a right answer contains';

const content = z.union([z.string(), z.array(z.unknown())], MESSAGES).nullish();
const message = z.looseObject({ role: z.string(MESSAGES), content }, MESSAGES);

/** Data sets carry other fields, such as an id, which are dropped. */
const line = z
  .object({
    prompt: z.string('`prompt` must be text').min(1, '`prompt` is empty').nullish(),
    messages: z.array(message, MESSAGES).min(1, MESSAGES).nullish(),
    expect: z.union([z.string().trim().min(1, EXPECT), z.number().transform(String)], EXPECT).nullish(),
    expected: z.undefined('has `expected`. Call it `expect`').optional(),
  })
  .refine(({ prompt, messages }) => !prompt !== !messages, 'needs either `prompt` or `messages`');

export type Prompt = z.output<typeof line>;

export interface PromptFile {
  /** In the order of the file. */
  prompts: Prompt[];
  /** Of the prompts and not of the bytes, so that saving the file with other line endings changes no setting. */
  hash: string;
}

function parseLine(text: string, where: string): Prompt {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {}
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new InputError(`${where}: is not a JSON object. Write each on a line of its own, as in {"prompt": "Hi"}`);
  }
  const fields = Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field]);
  const { data, error } = line.safeParse(Object.fromEntries(fields));
  if (error) throw new InputError(`${where}: ${error.issues[0]?.message}`);
  return data;
}

export function readPromptFile(path: string, directory: string): PromptFile {
  const file = resolve(directory, path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`\`prompts\` names ${path}, which is not a file in the working directory`);
  if (stats.size > MAX_MIB * 2 ** 20) {
    throw new InputError(`${path} is over the limit of ${MAX_MIB} MiB for \`prompts\`. Keep a sample of its lines`);
  }
  const prompts = decodeText(readFileSync(file), path)
    .split('\n')
    .flatMap((text, index) => (text.trim() ? parseLine(text, `${path}, line ${index + 1}`) : []));
  if (prompts.length === 0) throw new InputError(`${path} has no prompts. Write a line such as {"prompt": "Hi"}`);
  return { prompts, hash: createHash('sha256').update(JSON.stringify(prompts)).digest('hex').slice(0, 12) };
}
