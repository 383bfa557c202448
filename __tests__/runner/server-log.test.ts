import { expect, test } from 'vitest';
import { ENGINES } from '../../src/init/engines.ts';
import { describeCase, describeEachCase } from '../../src/model/params.ts';
import { findFacts } from '../../src/runner/facts.ts';
import { errorLine } from '../../src/runner/server-error.ts';
import { SERVE, SERVER, withSuites } from '../support/launches.ts';

const traceback = (prefix, last) => [...Array(60).fill('  File "core.py", line 1'), last].map((line) => prefix + line);

const VLLM = [
  "WARNING 01-02 10:00:00 [_custom_ops.py:20] ImportError: no module named 'optional'",
  ...traceback(
    '\x1b[1;36m(EngineCore pid=7)\x1b[0m ERROR 01-02 10:00:01 [core.py:718] ',
    'ValueError: no room for the KV cache',
  ),
  ...traceback('(APIServer pid=5) ', 'RuntimeError: Engine core initialization failed. See root cause above.'),
];

test.each([
  [VLLM, 'ValueError: no room for the KV cache'],
  [
    ['KeyError: 1', 'torch.OutOfMemoryError: CUDA out of memory.', 'EOFError'],
    'torch.OutOfMemoryError: CUDA out of memory.',
  ],
  [['usage: vllm [-h]', 'vllm: error: unrecognized arguments: --x'], 'vllm: error: unrecognized arguments: --x'],
  [
    ['0.00.1 I fit: failed to fit', '0.00.2 E gguf: failed to open a.gguf', '0.00.3 E main: model error'],
    'gguf: failed to open a.gguf',
  ],
  [['bash: line 1: vllm: command not found'], 'bash: line 1: vllm: command not found'],
  [['an early error', ...Array(30).fill('loading')], undefined],
])('the line that says why a server died (%#)', (lines, expected) => {
  expect(errorLine(`${lines.join('\n')}\n`)).toBe(expected);
});

test('a server that dies at start has that line above the fold, though it is far from the end', async () => {
  const suite = { server: { ...SERVER, run: 'cat log >&2; exit 1' }, client: {} };
  const p = withSuites({ one: suite }, { log: VLLM.join('\n') });
  const { stdout } = await p.cli([...p.args, '--markdown']);
  expect(stdout.split('<details>')[0]).toMatch(/exit code 1 before it was ready.*ValueError: no room for the KV cache/);
});

test("a server's log goes to a file, and not to the terminal", async () => {
  const server = { ...SERVER, run: `echo "backend is $MATRIX_N"; ${SERVE}` };
  const p = withSuites({ one: { matrix: { n: ['a', 'b'] }, server, client: { output: 1 } } });
  const { stderr } = await p.measure();
  expect(stderr).toContain('.perf-regression/server.log');
  expect(stderr).not.toContain('backend is');
  expect(p.read('.perf-regression/server.log')).toMatch(/backend is a.*backend is b/s);
});

test.each([
  ['/mnt/shared/models/llama-8b.Q4.gguf', 'llama-8b.Q4.gguf'],
  ['models/a.gguf', 'a.gguf'],
  ['$HOME/weights/qwen/', 'qwen'],
  [`/hf/hub/models--Qwen--Qwen3-8B/snapshots/${'a'.repeat(40)}`, 'Qwen--Qwen3-8B'],
  ['Qwen/Qwen2.5-0.5B', 'Qwen/Qwen2.5-0.5B'],
])('the model %s is called %s', (model, name) => {
  expect(describeCase({ suite: 's', params: { model, route: '/v1/chat' } })).toBe(`s model=${name} route=/v1/chat`);
});

test('a table keeps the paths where nothing else tells models apart', () => {
  const names = (...models) => describeEachCase(models.map((model) => ({ suite: 's', params: { model } })));
  expect(names('/q4/m.gguf', '/q8/m.gguf')).toEqual(['s model=/q4/m.gguf', 's model=/q8/m.gguf']);
  expect(names('/q4/m.gguf', '/q4/m.gguf')).toEqual(['s model=m.gguf', 's model=m.gguf']);
});

test.each([
  ["[cuda.py:405] Using FLASH_ATTN attention backend out of potential backends: ['FLASH_ATTN'].", 'FLASH_ATTN'],
  ['[cuda.py:380] Using AttentionBackendEnum.FLASHINFER backend.', 'FLASHINFER'],
  ['[platforms/cuda.py:362] Using Flash Attention backend on V1 engine.', 'Flash Attention'],
  ['[rocm.py:501] Using TRITON_ATTN backend (selected via --attention-backend).', 'TRITON_ATTN'],
  ["[rocm.py:556] Using ROCM_ATTN backend out of potential backends: ['ROCM_ATTN'].", 'ROCM_ATTN'],
  ['[rocm.py:547] Found incompatible backend(s) [A] with decoder. Overriding with B out of potential backends', 'B'],
])("vLLM's attention backend is read from %s", (line, attention) => {
  const others = [
    '[unquantized.py:1] Using TRITON backend for Unquantized MoE',
    '[cuda.py:2] Using backend AttentionBackendEnum.TORCH_SDPA for vit attention',
  ];
  const log = [line, ...others].map((one) => `INFO 01-02 10:00:00 ${one}\n`).join('');
  expect(findFacts(ENGINES.vllm.facts, log, String)).toEqual({ attention });
});
