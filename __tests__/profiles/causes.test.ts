import { expect, test } from 'vitest';
import { differenceOf } from '../../src/profiles/difference.ts';
import { describeDifference } from '../../src/profiles/lines.ts';
import { combineProfiles } from '../../src/profiles/profile.ts';
import { event, KERNELS, read, steps, torchTable, trace } from './samples.ts';

const lines = async (base, head, slowdown) =>
  describeDifference(differenceOf(await read(base), await read(head)), slowdown);
const NONE = /^The profiles do not explain/;

const categoryOf = (name) =>
  /^aten::/.test(name) ? 'cpu_op' : /^cuda/.test(name) ? 'cuda_runtime' : 'python_function';

/** Sixteen steps of nested spans, each `[name, self time, ...children]`. A child `{ kernel, us }` runs on the GPU. */
function host(step, outer = (all) => all) {
  const traceEvents = [];
  let [now, gpu, correlation] = [1e12, 0, 0];
  const run = ([name, us, ...children]) => {
    const [start, args] = [now, { correlation: ++correlation }];
    now += us;
    for (const child of children) {
      if (!child.kernel) run(child);
      else {
        gpu = Math.max(gpu, now) + child.us;
        traceEvents.push(event('kernel', child.kernel, gpu - child.us, child.us, { ...args, device: 0 }));
      }
    }
    traceEvents.push(event(categoryOf(name), name, start, now - start, args));
  };
  outer(Array.from({ length: 16 }, (_, n) => step(n)).flat()).forEach(run);
  return { traceEvents };
}

const OPERATORS = { mm: 900, add: 40, silu: 60, view: 10, norm: 80, softmax: 50, copy_: 30 };
const operators = (scale = () => 1) =>
  Object.entries(OPERATORS).map(([name, us]) => [`aten::${name}`, us * scale(name)]);
const only = (slow, by) => operators((name) => (name === slow ? by : 1));
const ITEM = ['aten::item', 1, ['aten::_local_scalar_dense', 1]];
const CAST = ['aten::to', 1, ['aten::_to_copy', 2, ['aten::empty_strided', 1], ['aten::copy_', 30]]];

test.for([
  ['one preempted call', (n) => only('add', n === 3 ? 900 : 1), NONE],
  ['a quarter of the calls preempted', (n) => only('mm', n % 4 ? 1 : 5), NONE],
  ['a slower host', () => operators(() => 1.8), NONE],
  ['an operator that moves no further than the rest scatter', () => operators((name) => name.length ** -0.3 * 2), NONE],
  ['one more view', () => [...operators(), ['aten::t', 1]], NONE],
  ['an operator that is slower in each step', () => only('mm', 1.4), /^`aten::mm`: 14.4 → 20.2 ms of self time/],
  [
    'the same beside a preempted call',
    (n) => [...only('mm', 1.4).slice(0, -1), ['aten::copy_', n ? 30 : 9e4]],
    /^`aten::mm`/,
  ],
  [
    'a cast',
    () => [...operators(), CAST],
    /^`aten::_to_copy` is new: 0 → 16 calls, about 528 µs more. It calls `aten::copy_` and `aten::empty_strided`.\nTime/,
  ],
  ['a cast and a far dearer product', () => [...only('mm', 1.5), CAST], /^`aten::_to_copy`.*\n`aten::mm`/],
  [
    'a sync beside a dearer count',
    () => [...operators(), CAST, ['aten::is_nonzero', 1, ITEM]],
    /^`aten::item` is new: 0 → 16/,
  ],
])('on a CPU, %s', async ([, step, expected]) => {
  expect(
    (
      await lines(
        host(() => operators()),
        host(step),
      )
    ).join('\n'),
  ).toMatch(expected);
});

test('counts are per step where the captures differ in length', async () => {
  const marked = (step, n) => {
    const { traceEvents } = host(step, (all) => all.slice(0, (n * all.length) / 16));
    const marks = traceEvents.filter(({ name }) => name === 'aten::mm');
    return [...traceEvents, ...marks.map(({ ts }) => event('user_annotation', 'ProfilerStep#1', ts, 1))];
  };
  const base = marked(() => operators(), 8);
  expect(
    (
      await lines(
        base,
        marked(() => operators(), 16),
      )
    )[0],
  ).toMatch(NONE);
  expect(
    (
      await lines(
        base,
        marked(() => [...operators(), ITEM], 16),
      )
    )[0],
  ).toMatch(/0 → 1 call per step/);
});

const model = (line = 9) => [`/base/model.py(${line}): forward`, 100, ...operators()];
const scheduler = (us, ...children) => ['engine/scheduler.py(6): step', us, ...children];
const SORT = ['<built-in function sorted>', 200, ['engine/scheduler.py(7): <lambda>', 100]];
const COPY = ['copy.py(1): deepcopy', 9, ['copy.py(9): _deepcopy_list', 9, ['copy.py(1): deepcopy', 300]]];

test.for([
  [
    'built-ins and lambdas count as their caller',
    () => [scheduler(5, SORT), model(12)],
    /^`step \(scheduler.py\)`: 0.08 → 4.88 ms/,
  ],
  [
    'a recursion is one cause',
    () => [scheduler(5, COPY), model()],
    /^`deepcopy \(copy.py\)` is new.* from `step \(scheduler.py\)`.*\nTime/,
  ],
  [
    'a wait is no cause',
    () => [scheduler(5, ['<built-in method acquire of _thread.lock object at 0x1>', 900]), model()],
    NONE,
  ],
  ['one slow call is no cause', (n) => [scheduler(n ? 5 : 9e4), model()], NONE],
  ['a renamed function is no cause', () => [scheduler(5), ['model.py(9): run', 100, ...operators()]], NONE],
])('in Python, %s', async ([, step, expected]) => {
  expect(
    (
      await lines(
        host(() => [scheduler(5), model()]),
        host(step),
      )
    ).join('\n'),
  ).toMatch(expected);
});

test.for([
  ['in each step', () => 400, /^`generate \(engine.py\)`/],
  ['once', (n) => (n === 5 ? 6400 : 5), NONE],
])('a function that is called once, and slow %s', async ([, us, expected]) => {
  const loop = (own) =>
    host(
      (n) => [['<built-in function sleep>', own(n)], model()],
      (all) => [['engine.py(1): generate', 0, ...all]],
    );
  expect(
    (
      await lines(
        loop(() => 5),
        loop(us),
      )
    )[0],
  ).toMatch(expected);
});

const graph = (hostUs, gpuUs) => ['cudaGraphLaunch', hostUs, { kernel: 'gemm', us: gpuUs }, { kernel: 'norm', us: 9 }];
const VIEW = ['aten::view', 1];
const SYNC = ['aten::item', 1, ['cudaMemcpyAsync', 2], ['cudaStreamSynchronize', 50]];
const GPU_CAST = ['aten::_to_copy', 2, ['aten::copy_', 2, ['cudaLaunchKernel', 3, { kernel: 'convert', us: 40 }]]];

test.for([
  ['a slower launch', [graph(700, 200)], /^`cudaGraphLaunch`: 1.6 → 11.2 ms, with the same 16 calls/],
  ['a launch that blocks behind a slower kernel', [graph(400, 500)], /^`gemm`[^\n]*\nGPU busy/],
  ['a sync', [graph(100, 200), SYNC], /^`aten::item` is new.*`cudaStreamSynchronize`.*\nStream syncs 0 → 16/],
  [
    'a cast',
    [graph(100, 200), GPU_CAST],
    /^`aten::_to_copy` is new.* It calls `convert`.*\nKernel launches 0 → 16.\nGPU/,
  ],
])('on a GPU, %s', async ([, step, expected]) => {
  expect(
    (
      await lines(
        host(() => [VIEW, graph(100, 200)]),
        host(() => [VIEW, ...step]),
      )
    ).join('\n'),
  ).toMatch(expected);
});

test('a kernel that is slow in one step of eight is no cause', async () => {
  const head = trace([...steps(7), { kernels: { ...KERNELS, attention: [2, 5000] } }]);
  expect((await lines(trace(steps(8)), head))[0]).toMatch(NONE);
});

test.for([
  ['one long call', 9e6, NONE],
  ['every call', 1e6, /^`gemm`/],
])("in nsys's summary, %s", async ([, longest, expected]) => {
  const summary = (total, max) =>
    `Total Time (ns),Instances,Max (ns),Name\n${total},20,${max},gemm\n1000,10,100,norm\n`;
  expect((await lines(summary(1e7, 5e5), summary(1.85e7, longest)))[0]).toMatch(expected);
});

test("a table of a CPU's operators gives counts alone", async () => {
  const table = (time, calls) =>
    torchTable(
      [
        ['aten::mm', time, '', 70],
        ['aten::cat', '1.000ms', '', calls],
      ],
      '9.000ms',
      '',
    );
  expect((await lines(table('4.000ms', 1), table('8.000ms', 1)))[0]).toMatch(NONE);
  expect((await lines(table('4.000ms', 1), table('8.000ms', 65)))[0]).toMatch(/^`aten::cat`: 1 → 65 calls/);
});

test.for([
  ['more samples everywhere', 'a;attend 400\na;mlp 380\n', NONE],
  ['slow imports', 'a;attend 200\na;mlp 200\n_load (<frozen importlib._bootstrap>:1);read 900\n', NONE],
  ['more samples in one function', 'a;attend 400\na;mlp 210\n', /^`attend`: 200 → 400 samples/],
])('in sampled stacks, %s', async ([, head, expected]) => {
  expect((await lines('a;attend 200\na;mlp 200\n', head))[0]).toMatch(expected);
});

test.for([
  ['one rank comes late', [400, 400, 50, 400], /^The others wait for rank 2\./],
  ['all wait alike', [400, 390, 400, 400], NONE],
])('when %s to a collective', async ([, waits, expected]) => {
  const ranks = async (all) => {
    const of = (us, rank) => read(trace(steps(4, { kernels: { ...KERNELS, ncclAllReduce: [1, us] } }), { rank }));
    return combineProfiles(await Promise.all(all.map(of)));
  };
  expect(describeDifference(differenceOf(await ranks([50, 50, 50, 50]), await ranks(waits)))[0]).toMatch(expected);
});
