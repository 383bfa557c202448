import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { clip } from '../../src/model/text.ts';
import { hideInFiles } from '../../src/runner/secrets/files.ts';
import { identityHider, textHider } from '../../src/runner/secrets/text.ts';
import { profiledEnv, secretsIn } from '../../src/runner/secrets/variables.ts';
import { project } from '../support/cli.ts';

const secretHider = (env, config) => textHider(secretsIn(env, config));
const configOf = (suite, inputs = {}) =>
  parseConfig({ path: 'c', text: JSON.stringify({ suites: { suite } }) }, inputs);

const RANDOM = 'q7Zk2mP9xW4tB8nV1cR6yH3j';

test.each([
  '--eos-token <|im_end_1|> --stop-token 128009,128001 --pad_token "[PAD0000]"',
  '--max-num-batched-token 16384000 --sort-by time-to-first-token p99_latency',
  'ms_per_token: 12.345678 first_token=0.1234567s time_per_output_token_ms=12.3456789',
  '--hf_model_name_or_path gpt2 --env hf_transfer_download_enabled hf_AutoModelForCausalLM',
  'pytest sk-learn-pipeline-benchmark --model flash-sk-1234567890abcdefgh',
  '--token-file /run/keys/token1 --api-key "$API_KEY" --hf-token $HF_TOKEN_2',
  '--private-password secrets/db1.txt and the access_token expired-yesterday; use Bearer authentication',
  'curl http://user:$PASSWORD@localhost:8000/v1',
])('%s is left as it is', (text) => {
  expect(secretHider({})(text)).toBe(text);
});

test.each([
  [`login hf_${RANDOM} ghp_${RANDOM} sk-proj-${RANDOM}-a_b`, 'login *** *** ***'],
  ['login hf_abcdefghijklmnopqrstuvwxyzABCDEFGH', 'login ***'],
  ['--api-key abc123def456 --db-password=12345678 --token s3cret-words', '--api-key *** --db-password=*** --token ***'],
  [`{"access_token": "a1b2c3d4e5"} INPUT_TOKEN=${RANDOM}`, '{"access_token": "***"} INPUT_TOKEN=***'],
  ['Authorization: Bearer abcdefghij', 'Authorization: Bearer ***'],
  ['https://bot:hunter2@localhost/', 'https://bot:***@localhost/'],
])('%s is hidden', (text, hidden) => {
  expect(secretHider({})(text)).toBe(hidden);
});

const SHA = '9f3c'.repeat(10);

test.for([
  ['NGC_KEY', 'plain-words-here', 'text', 'results'],
  ['DOCKER_PASS', 'hunter2', 'text', 'results'],
  ['SLACK_WEBHOOK', 'https://hooks.example.com/T01/B02/abc', 'text', 'results'],
  ['INPUT_GITHUB-TOKEN', 'plain-words-here', 'text', 'results'],
  ['GITHUB_DEPLOY', RANDOM, 'text', 'results'],
  ['VLLM_API_KEY', 'plain-words-here', 'text', 'results'],
  ['VLLM_LICENCE', RANDOM, 'text', 'results'],
  ['ANYTHING', 'p@ss w0rd!', 'text', 'results'],
  ['ANYTHING', '123e4567-e89b-12d3-a456-426614174a0b', 'text', 'results'],
  ['ANYTHING', 'QX7RT-9KLM2-PW4ZB-HH31D', 'text', 'results'],
  ['ANYTHING', '/abc/DEF+ghi0j1K2l3', 'text', 'results'],
  ['ANYTHING', 'plain-words-here', 'text'],
  ['ANYTHING', '12345678', 'text'],
  ['TOKENIZER', 'meta-llama/Llama-4-Scout-17B-16E-Instruct', 'text'],
  ['WEIGHTS', 'TheBloke/Mixtral-8x7B-v0.1-GGUF:Q4_K_M', 'text'],
  ['ARCH', 'GPTNeoXForCausalLM', 'text'],
  ['ANYTHING', 'float16'],
  ['MAX_TOKEN', '128000'],
  ['MODEL', 'Qwen/Qwen2.5-7B-Instruct'],
  ['VLLM_ATTENTION_BACKEND', 'FLASHINFER'],
  ['TORCH_VERSION', '2.8.0+cu128'],
  ['GITHUB_SHA', SHA],
  ['INPUT_RUN', './bench.sh --fast'],
  ['WEIGHTS', import.meta.dirname],
])('the value of %s, %s, is hidden in: %s %s', ([name, value, inText, inResults]) => {
  const secrets = secretsIn({ [name]: value });
  expect(textHider(secrets)(`saw ${value}`)).toBe(`saw ${inText ? `$${name}` : value}`);
  expect(identityHider(secrets)(value).replace(/#\w{4}$/, '#')).toBe(inResults ? `$${name}#` : value);
});

test('results that differed in a hidden value still differ', () => {
  const shown = (REVISION) => identityHider(secretsIn({ REVISION }))(`llama@${REVISION}`);
  expect(new Set([shown(SHA), shown(SHA), shown(RANDOM)]).size).toBe(2);
});

test('a name that the config file holds is no secret, unlike one that a workflow wrote into an input', () => {
  const env = { DTYPE: 'bfloat16', REVISION: SHA };
  const run = 'bench --dtype bfloat16';
  expect(secretHider(env, configOf({ run, matrix: { revision: [SHA] } }))(`${run} ${SHA}`)).toBe(`${run} ${SHA}`);
  expect(secretHider(env, parseConfig(undefined, { run }))(run)).toBe('bench --dtype $DTYPE');
});

test.for([
  ["it's a secret", "+ login 'it'\\''s a secret'", "+ login '$X'"],
  ['a "quoted" one', '{"k":"a \\"quoted\\" one"}', '{"k":"$X"}'],
  ['a/b c&d=e+f', '?q=a%2Fb%20c%26d%3De%2Bf', '?q=$X'],
  ['first line\nsecond line\n', '1: first line\n2: second line', '1: $X\n2: $X'],
  ['db://me:open-sesame@host/db', 'password open-sesame', 'password $X'],
  [`{"id": "${RANDOM}"}`, `id ${RANDOM.slice(3)}`, 'id $X'],
  ['plain-words-here', `Basic ${btoa('me:plain-words-here')}`, 'Basic bWU6$XZQ=='],
  ['plain-words-here', `${clip('saw plain-words-here', 15)} and so…`, 'saw $X… and so…'],
])('%j is found in %j', ([X, text, hidden]) => {
  expect(secretHider({ X })(text)).toBe(hidden);
});

test('wherever a line is clipped, at most three characters of a value are left', () => {
  const value = fc.string({ minLength: 8, maxLength: 60 }).map((text) => `<${text}>`);
  const property = fc.property(value, fc.integer({ min: 5, max: 70 }), (X, length) => {
    expect(secretHider({ X })(clip(X, length))).toMatch(/^\$X…?$/);
  });
  fc.assert(property, { seed: 22, numRuns: 300 });
});

test('a file keeps its length and loses each value, also across chunks and inside gzip', async () => {
  const { dir, path } = project();
  const text = `${'.'.repeat(65_530)}${RANDOM}\0é${RANDOM}`;
  writeFileSync(path('trace.bin'), text);
  writeFileSync(path('trace.json.gz'), gzipSync(text));
  await hideInFiles(dir, secretsIn({ X: RANDOM, START: RANDOM.slice(0, 8) }));
  const expected = text.replaceAll(RANDOM, '$X'.padEnd(RANDOM.length, '_'));
  expect(readFileSync(path('trace.bin'), 'utf8')).toBe(expected);
  expect(gunzipSync(readFileSync(path('trace.json.gz'))).toString()).toBe(expected);
});

test('a profiled process gets settings, paths and what its commands name', () => {
  const given = {
    ARGS: '--level {"a": 3}',
    OUT: `/new/${SHA}`,
    IMAGE: `vllm:${SHA}`,
    CUDA_VISIBLE_DEVICES: `GPU-${SHA}`,
  };
  const [suite] = configOf({ run: 'docker run -e HF_TOKEN "$IMAGE"' }).suites;
  expect(profiledEnv({ ...given, HF_TOKEN: 'words', WANDB: SHA }, suite)).toEqual(given);
});
