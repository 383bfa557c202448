import { expect, test } from 'vitest';
import { parseEnvironment } from '../../src/runner/environment-record.ts';
import { findFacts } from '../../src/runner/facts.ts';
import { textHider } from '../../src/runner/secrets/text.ts';
import { secretsIn } from '../../src/runner/secrets/variables.ts';

const CHECKOUT = { directory: '/srv/base', commit: 'a1b2c3d4e5'.repeat(4) };
const PIN = `git+https://github.com/triton-lang/triton@${'9f'.repeat(20)}`;
const parse = (text) => parseEnvironment(text, CHECKOUT, textHider(secretsIn({ HF_TOKEN: 'plain-words-here' })));

test.for([
  ['Flashinfer_Python==0.6.8', { 'flashinfer-python': '0.6.8' }],
  ['torch == 2.11.0+cu129\r', { torch: '2.11.0+cu129' }],
  [`triton @ ${PIN}`, { triton: PIN }],
  [`-e ${PIN}#egg=triton`, { triton: PIN }],
  ['Package  Version\n-------  -------\nnumpy    2.1.0', { numpy: '2.1.0' }],
  ['cudnn=9.1=h8a', { cudnn: '9.1=h8a' }],
  ['export OMP_NUM_THREADS=8', { OMP_NUM_THREADS: '8' }],
  ['kernels @ file:///srv/base/kernels', { kernels: 'file://./kernels' }],
  ['A=/srv/base-data:/x/srv/base:/srv/base', { A: '/srv/base-data:/x/srv/base:.' }],
  ['lib @ git+ssh://git@example.com/lib@v1', { lib: 'git+ssh://git@example.com/lib@v1' }],
  ['ARGS=--eos-token=2 --max-tokens 9', { ARGS: '--eos-token=2 --max-tokens 9' }],
  ['SecretStorage==3.3.3\ntiktoken==0.9', { secretstorage: '3.3.3', tiktoken: '0.9' }],
  ['MAX_TOKEN=128\nTOKENIZERS_PARALLELISM=false', { MAX_TOKEN: '128', TOKENIZERS_PARALLELISM: 'false' }],
  [`image=vllm@sha256:${'0c'.repeat(32)}`, { image: `vllm@sha256:${'0c'.repeat(32)}` }],
  ['# a comment\n\nWARNING: pip is old\n', {}],
  ['vllm==0.14.1.dev7+ga1b2c3d4e\nGITHUB_RUN_ID=7\nPWD=/x', {}],
])('the environment %j', ([text, values]) => {
  expect(parse(text)).toEqual(values);
});

test.for([
  'HF_TOKEN=x',
  'PGPASSWORD=1234',
  'MYSQL_PWD=hunter2',
  'GPG_PASSPHRASE=correct horse',
  'AUTHORIZATION=Basic dXNlcjpwYXNz',
  'DB=Server=x;Password=hunter2;',
  'CONF={"password":"hunter2"}',
  'ARGS=--password hunter2',
  'CACHE=redis://:hunter2@example.com',
  'CI_JOB=glpat-not-a-real-one',
  'lib @ git+https://0123abcd@example.com/lib@v1',
  'wheel @ https://example.com/w.whl?v=1&X-Amz-Signature=0123abcd',
  'wandb.api-key==abcdef',
  'OPENAI_KEY=abcdef',
  'NOTE=it is plain-words-here',
  `CACHE=hf_${'aB3'.repeat(11)}`,
  'ID=AKIAIOSFODNN7EXAMPLE',
  `SESSION=eyJhbGciOiJIUzI1NiJ9.${'e30x'.repeat(6)}`,
  'wheels @ https://me:hunter2@example.com/w.whl',
  'PIP_INDEX_URL=https://me:hunter2@example.com/simple',
  `${'MIIEvQIBADANBgkq'.repeat(3)}==`,
])('%s is never stored', (line) => {
  expect(parse(line)).toEqual({});
});

test('a fact is the last match of its pattern, without colours', () => {
  const log = 'Using \x1b[1mTRITON\x1b[0m backend\r\ngraphs: PIECEWISE 1%\rgraphs: FULL 9%\neager\n';
  const patterns = {
    backend: 'Using (\\w+) backend$',
    graphs: '^graphs: (?P<value>\\w+)',
    mode: '(?i)EAGER',
    kv: 'KV (\\d+)',
  };
  expect(findFacts(patterns, log)).toEqual({
    backend: 'TRITON',
    graphs: 'FULL',
    mode: 'eager',
  });
});
