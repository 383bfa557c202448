import { expect, test } from 'vitest';
import { prose } from '../../src/comment/escape.ts';
import { differenceOf } from '../../src/profiles/difference.ts';
import { describeDifference } from '../../src/profiles/lines.ts';
import { shortener } from '../../src/profiles/names.ts';
import { KERNELS, NSYS_KERNELS, PREFILL, read, steps, torchTable, trace, v8 } from './samples.ts';

const difference = async (base, head) => differenceOf(await read(base), await read(head));
const lines = async (base, head, slowdown) => describeDifference(await difference(base, head), slowdown);
const BASE = trace(steps(4));
const { gemm_128x64: _, ...OTHERS } = KERNELS;
const head = (kernels, more = {}) => trace(steps(4, { kernels: { ...KERNELS, ...kernels }, ...more }));
const SLOWER = { gemm_128x64: [4, 125] };
const NO_CAUSE = 'The profiles do not explain a slowdown: no count rose, and no time stands clear of the noise.';
const TOO_SMALL = 'The profiles do not explain the slowdown: what rose is too small.';
const ROSE = '`gemm_128x64`: 400 → 500 µs per decode step, with the same 4 calls.';

test.for([
  ['rose', head(SLOWER), ROSE],
  ['rose, over more steps', trace(steps(9, { kernels: { ...KERNELS, ...SLOWER } })), ROSE],
  [
    'ran more often',
    head({ attention: [4, 50] }),
    '`attention`: 2 → 4 calls per decode step (8 → 16 in 4 steps), 100 → 200 µs.',
  ],
  ['came', head({ copy: [3, 30] }), '`copy` is new: 0 → 3 calls per decode step (0 → 12 in 4 steps), 90 µs.'],
  [
    'was tuned anew',
    trace(steps(4, { kernels: { gemm_64x256: [4, 125], ...OTHERS } })),
    '`gemm_64x256` replaced `gemm_128x64`: 400 → 500 µs per decode step, with the same 4 calls.',
  ],
  ['did not move', BASE, NO_CAUSE],
])('a kernel that %s', async ([, profile, first]) => {
  expect((await lines(BASE, profile))[0]).toBe(first);
});

test('everything at once takes five lines, with collectives apart', async () => {
  const base = trace(
    steps(4, { launch: 'cudaGraphLaunch', kernels: { ...KERNELS, old: [1, 40], ncclDevKernel_AllReduce: [1, 50] } }),
  );
  const kernels = { ...SLOWER, attention: [2, 90], copy: [1, 30], ncclDevKernel_AllReduce: [1, 900] };
  const slower = head(kernels, { api: { cudaStreamSynchronize: 4 }, gap: 210 });
  expect(await lines(base, slower, { fraction: 0.2 })).toEqual([
    'Kernel launches per decode step 0 → 12; stream syncs per decode step 0 → 4; graph launches per decode step 1 → 0. The head launches no graphs.',
    '`copy` is new: 0 → 1 call per decode step (0 → 4 in 4 steps), 30 µs.',
    `${ROSE} \`old\` is gone: 40 µs per decode step, in 1 call.`,
    'Collectives per decode step, which include waiting for other ranks: 50 → 900 µs.',
    'GPU busy per decode step: 0.61 → 1.63 ms; idle: 7.5 → 158 µs (longest gap 10 → 210 µs).',
  ]);
});

test('movers are for the same number of steps', async () => {
  const { whole } = await difference(BASE, trace(steps(8, { kernels: { ...KERNELS, ...SLOWER } })));
  expect(whole.movers[0]).toMatchObject({
    name: 'gemm_128x64',
    baseUs: 1600,
    headUs: 2000,
    baseCalls: 16,
    headCalls: 16,
  });
});

test('prefill is compared apart from decode, and the slower metric picks between them', async () => {
  const both = (us, kernels) => trace([{ name: PREFILL, kernels: { gemm_128x64: [4, us] } }, ...steps(2, { kernels })]);
  const [base, slower] = [both(1000, KERNELS), both(2000, { ...KERNELS, ...SLOWER })];
  expect((await lines(base, slower))[0]).toContain('4 → 8 ms per prefill step');
  expect((await lines(base, slower, { fraction: 0.1, phase: 'decode' }))[0]).toBe(ROSE);
});

const unmarked = (n, step = {}) => trace(steps(n, { name: '', ...step }));
const summary = (row) => `Total Time (ns),Instances,Name\n9000000,9,gemm\n${row}\n`;

test.for([
  ['another tool', BASE, NSYS_KERNELS, 'different tools (Kineto and nsys)'],
  ['another device', BASE, trace(steps(4), { device: 'A100' }), 'different devices (`H100` and `A100`)'],
  ['another vendor', BASE, head({}, { launch: 'hipLaunchKernel' }), 'different devices'],
  ['another batch', BASE, head(SLOWER, { name: 'execute_context_0(0)_generation_8(8)' }), '4 and 8 tokens a step'],
  ['another phase', BASE, head(SLOWER, { name: PREFILL }), 'different kinds of step'],
  ['more work, with no steps', unmarked(4), unmarked(6), 'most kernels run 1.5 times as often'],
  ['start-up', unmarked(4), unmarked(4, { api: { cuModuleLoadData: 1 } }), 'start-up'],
  ['autotuning', summary('8000000,80,fill<FillFunctor<int>>'), summary('1000,1,norm'), 'start-up (autotuning)'],
])('%s is not comparable, and names no culprit', async ([, base, other, reason]) => {
  expect(await lines(base, other)).toEqual([expect.stringContaining(reason)]);
  expect((await lines(base, other))[0]).toMatch(/^The profiles are not comparable: /);
});

test('start-up does no harm before the first step, or where both sides have the same', async () => {
  const api = { cuModuleLoadData: 2 };
  const late = trace([
    { name: '', api, kernels: { fill: [9, 900] } },
    ...steps(4, { kernels: { ...KERNELS, ...SLOWER } }),
  ]);
  expect((await lines(BASE, late))[0]).toBe(ROSE);
  const whole = await lines(unmarked(4, { api }), unmarked(4, { api, kernels: { ...KERNELS, ...SLOWER } }));
  expect(whole[0]).toBe('`gemm_128x64`: 1.6 → 2 ms, with the same 16 calls.');
});

test('a rise too small for the slowdown names no culprit', async () => {
  const [first, ...rest] = await lines(BASE, head({ norm: [4, 7] }), { fraction: 0.3 });
  expect([first, rest]).toEqual([TOO_SMALL, [expect.stringMatching(/^GPU busy/)]]);
});

test('a profile that doubles accounts for a slowdown of eight times', async () => {
  const [first] = await lines(BASE, head({ norm: [4, 300] }), { fraction: 7 });
  expect(first).toMatch(/^`norm`/);
});

test('a slowdown in idle time blames no kernel that moved a little', async () => {
  const [first] = await lines(BASE, head({ norm: [4, 6] }, { gap: 200 }), { fraction: 0.3 });
  expect(first).toBe(TOO_SMALL);
});

test("Inductor's renumbering is no change", async () => {
  const numbered = (a, b) => head({ [`triton_poi_fused_${a}`]: [1, 200], [`triton_poi_fused_${b}`]: [2, 5] });
  expect((await lines(numbered(1, 2), numbered(2, 3)))[0]).toBe(NO_CAUSE);
});

test('rows that a table cut to one name are told apart by their calls', async () => {
  const row = (us, calls) => ['void elementwise_kernel<128, 4, at::nati...', '0.000us', us, calls];
  const base = torchTable([row('2.000ms', 20)], '2.000ms');
  const { whole } = await difference(base, torchTable([row('9.000ms', 640), row('2.000ms', 20)], '11.000ms'));
  expect(whole.movers.map(({ baseCalls, headCalls }) => [baseCalls, headCalls])).toEqual([
    [0, 640],
    [20, 20],
  ]);
});

test('a function is the same after an edit moves it, and a few samples prove nothing', async () => {
  const base = v8([
    ['attend', '/base/d.mjs', 9, 100],
    ['norm', '/base/d.mjs', 30, 10],
    ['end', '', -1, 1],
  ]);
  const slower = v8([
    ['attend', '/head/d.mjs', 12, 160],
    ['norm', '/head/d.mjs', 33, 18],
    ['end', '', -1, 1],
  ]);
  expect(await lines(base, slower)).toEqual([
    '`attend (d.mjs)`: 100 → 160 ms of self time.',
    'Time in all functions: 110 → 178 ms.',
  ]);
});

test.for([
  [
    'void at::native::elementwise_kernel<128, 4, at::native::gpu_kernel_impl<at::native::BinaryFunctor<float, MulFunctor<float> > > >(int)',
    'elementwise_kernel<MulFunctor>',
  ],
  ['_ZN7cutlass13device_kernelINS_4gemm6kernel13GemmUniversalIN4cute5tupleIJiiiiEEE', 'device_kernel<GemmUniversal>'],
  ['void (anonymous namespace)::clamp<long>(long*, long const*) [clone .kd]', 'clamp'],
  ['Memcpy DtoH (Device -> Pageable)', 'Memcpy DtoH (Device -> Pageable)'],
])('%s is shortened', ([name, short]) => {
  expect(shortener([name], true)(name)).toBe(short);
});

test('names of 5,000 characters stay apart, short, and text', async () => {
  const long = (middle) => `void ns::k<${'a<b*, c&>|`@x '.repeat(180)}${middle}${', <img> *d*'.repeat(230)}>(int)`;
  const names = ['float', 'half', 'half*', 'half&'].map(long);
  const short = names.map(shortener(names, true));
  expect(short).toEqual(['k [float]', ...Array(3).fill(expect.stringMatching(/^k \[half\] #\w{6}$/))]);
  expect(new Set(short).size).toBe(4);

  const hostile = `<img>|*@x* \`&${'y'.repeat(5000)}`;
  const [line] = await lines(BASE, head({ [hostile]: [1, 300] }));
  expect(prose(line)).toMatch(/^`[^`]{20,70}` is new: [^`<|*]*$/);
});
