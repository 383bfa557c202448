import { expect, test } from 'vitest';
import { secretHider } from '../../src/model/secrets.ts';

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

test.each([
  ['HF_TOKEN', 'plain-words-here', true],
  ['INPUT_GITHUB-TOKEN', 'plain-words-here', true],
  ['HF_TOKEN_READ', RANDOM, true],
  ['AWS_SECRET_ACCESS_KEY', '/abc/DEF+ghi', true],
  ['DB_PASSWORD', '12345678', true],
  ['HF_TOKEN_PATH', '/home/runner/.cache', false],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/etc/keys/bench.json', false],
  ['EOS_TOKEN', '<|endoftext|>', false],
  ['TOKEN_SAMPLER', 'multinomial', false],
  ['TOKEN_BUDGET', '16777216', false],
  ['TOKENIZER', 'meta-llama/Llama-3.1-8B', false],
])('the value of %s', (name, value, secret) => {
  expect(secretHider({ [name]: value })(`saw ${value}`)).toBe(`saw ${secret ? '***' : value}`);
});
