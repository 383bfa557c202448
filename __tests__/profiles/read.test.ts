import { expect, test } from 'vitest';
import { countsOf } from '../../src/profiles/counts.ts';
import { NotAProfile } from '../../src/profiles/profile.ts';
import { stepOf } from '../../src/profiles/steps.ts';
import { DECODE, event, NSYS_API, NSYS_KERNELS, PREFILL, read, steps, torchTable, trace, v8 } from './samples.ts';

const rows = ({ entries }) => entries.map(({ name, us, calls }) => [name, us, calls]);

test('a trace: busy time is a union over streams, and copies and annotations are no kernels', async () => {
  const at = 1.7e15;
  const profile = await read({
    metadata: { traceEvents: [event('kernel', 'not an event', at, 5)] },
    traceEvents: [
      {},
      null,
      event('kernel', 'a', at, 10.125, { device: 0, stream: 1, grid: [1, 1] }),
      event('kernel', 'b', at + 5, 10, { device: 0, stream: 2 }),
      event('python_function', 'f', at, 99, { nested: [{ cat: 'kernel' }] }),
      { ...event('kernel', 'a', `${at + 40}`, '10', { device: 0, stream: 1 }) },
      event('gpu_memcpy', 'Memcpy DtoH', at + 52, 3, { device: 0, stream: 1 }),
      event('gpu_user_annotation', 'range', at, 55, { device: 0 }),
      event('kernel', 'b', at, 4, { device: 1, stream: 1 }),
    ],
    deviceProperties: [
      { id: 1, name: 'B' },
      { id: 0, name: 'A' },
    ],
  });
  expect(rows(profile)).toEqual([
    ['a', 20.125, 2],
    ['b', 14, 2],
  ]);
  expect(profile.totalUs).toBe(34.125);
  expect(profile.timeline).toEqual({ busyUs: 32, idleUs: 27, longestGapUs: 25 });
  expect(profile.gpus.map(({ name, streams }) => [name, streams])).toEqual([
    ['A', 2],
    ['B', 1],
  ]);
});

test.for([
  ['a bare array', ({ traceEvents }) => traceEvents],
  ['UTF-16', (whole) => Buffer.from(`\ufeff${JSON.stringify(whole, null, 1)}`, 'utf16le')],
  [
    'PyTorch writes it, with names of Python frames unescaped',
    ({ traceEvents }) => {
      const frames = ['Library("a")\n(1): <module>', 'torch\\cuda.py(2): f', 'config.py(0): \x01'].map((name) =>
        JSON.stringify(event('python_function', 'NAME', 1, 1, { id: 1 })).replace('NAME', name),
      );
      return `[${traceEvents.flatMap((one) => [JSON.stringify(one), ...frames])}]`;
    },
  ],
  ["PyTorch 1's categories", (whole) => JSON.stringify(whole).replaceAll('"kernel"', '"Kernel"')],
])('a trace as %s', async ([, write]) => {
  expect((await read(write(trace(steps(2))))).totalUs).toBe(1040);
});

test('steps take the work that they launched, and leave out what came before the capture', async () => {
  const whole = trace([{ name: PREFILL, kernels: { big: [1, 900] } }, ...steps(3)]);
  whole.traceEvents.push(event('kernel', 'old', 1.7e12 - 70, 60, { device: 0, correlation: 9999 }));
  whole.traceEvents.push(event('user_annotation', 'ProfilerStep#1', 1.7e12, 5000));
  const { phases, launchedEarlier, totalUs } = await read(whole);
  expect(phases.map((phase) => [phase.name, phase.steps, phase.tokens, phase.totalUs])).toEqual([
    ['prefill', 1, 512, 900],
    ['decode', 3, 12, 1560],
  ]);
  expect([totalUs, launchedEarlier]).toEqual([2520, { kernels: 1, busyUs: 2460, spanUs: 2490 }]);
});

test.for([
  [DECODE, 'decode', 4],
  ['execute_context_1(100)_generation_3(3)', 'prefill', 103],
  ['execute_32_context_0(sq0sk0sqsq0sqsk0)_generation_32(sq32sk32785sqsq32sqsk32785)', 'decode', 32],
  ['step[DECODE bs=32]', 'decode', 32],
  ['step[EXTEND bs=2 toks=640]', 'prefill', 640],
  ['ProfilerStep#551', '', 0],
  ['execute_context_0(0)_generation_0(0)'],
  ['Optimizer.step#Adam.step'],
])('the annotation %s', ([name, phase, tokens]) => {
  expect([stepOf(name)?.phase, stepOf(name)?.tokens]).toEqual([phase, tokens]);
});

test('a trace with no GPU gives the self time of its operators', async () => {
  const spans = [
    ['mm', 2, 5],
    ['linear', 0, 10],
    ['mm', 10, 4],
  ];
  const profile = await read({ traceEvents: spans.map((span) => event('cpu_op', ...span)) });
  expect([profile.subject, ...rows(profile)]).toEqual(['operator', ['mm', 9, 2], ['linear', 5, 1]]);
});

const GEMM = 'void gemm<(int)4, float>(T1, T2)';
const NSYS_TEXT = `Processing [r.sqlite] with [/opt/nsys/reports/osrt_sum.py]...

 Time (%)  Total Time (ns)  Num Calls  Name
    100.0        9,000,000          2  poll

 ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):

 Time (%)  Total Time (ns)  Instances  Avg (ns)   Name
 --------  ---------------  ---------  ---------  ----
     75.0        3,000,000         30  100,000.0  ${GEMM}
     25.0        1,000,000         10  100,000.0  norm

[7/8] Executing 'nvtx_sum' stats report

 Time (%)  Total Time (ns)  Instances   Style   Range
    100.0        8,206,975        300  PushPop  :step

 Time (%)  Total Time (ns)  Count  Operation
    100.0            4,224      3  [CUDA memcpy Device-to-Host]
`;

test.for([
  ['CSV', NSYS_KERNELS],
  ['CSV after a preamble, with an API report', `Generating SQLite file r.sqlite\n\n${NSYS_API}\n${NSYS_KERNELS}`],
  ['text, among other reports', NSYS_TEXT],
  ['coloured text', NSYS_TEXT.replaceAll('Instances', '\x1b[1mInstances\x1b[0m')],
  ['CSV with an error for a share', NSYS_KERNELS.replace('75.0', '#N/A')],
  ['milliseconds', `Total Time (ms),Instances,Name\n3.000,30,"${GEMM}"\n1.0,10,norm\n`],
  ['a spreadsheet', `\ufeffNAME;total time (us);INSTANCES\r\n;;\r\n${GEMM};3.000,0;30\r\nnorm;1.000,0;10\r\n`],
  [
    'a drawn table',
    `| Total Time (ns) | Instances | Name |\n+--+\n| 3,000,000 | 30 | ${GEMM} |\n| 1,000,000 | 10 | norm |`,
  ],
  [
    'JSON',
    [
      [GEMM, 3e6, 30],
      ['norm', 1e6, 10],
    ].map(([Name, ns, Instances]) => ({ 'Total Time (ns)': ns, Instances, Name })),
  ],
  [
    'text with grid sizes',
    `Total Time (ns)  Instances  GridXYZ  Name\n3,000,000  30  64    1    1  ${GEMM}\n1,000,000  10  8    1    1  norm\n`,
  ],
  ['text of 2020, after system calls', `Time(%)  Total Time  Calls  Name\n100.0  9  2  poll\n\n${NSYS_TEXT}`],
  [
    "rocprofv3's summary",
    `    ROCPROFV3 SUMMARY:

    | NAME      | DOMAIN          | CALLS | DURATION (usec) | PERCENT (INC) |
    |-----------|-----------------|-------|-----------------|---------------|
    | hipMemcpy | HIP_API         |     3 |            5000 |     50.000000 |
    | ${GEMM}   | KERNEL_DISPATCH |    30 |       3.000e+03 |     30.000000 |
    | norm      | KERNEL_DISPATCH |    10 |            1000 |     10.000000 |
    | step      | MARKER_API      |    10 |            1000 |     10.000000 |\n`,
  ],
  ['rocprof', `"Name","Calls","TotalDurationNs","Percentage"\n"norm",10,1000000,25\n"${GEMM}",30,3000000,75\n`],
])('a summary as %s', async ([, content]) => {
  expect(rows(await read(content))).toEqual([
    [GEMM, 3000, 30],
    ['norm', 1000, 10],
  ]);
});

test('launches and syncs are counted by name, for CUDA and HIP', async () => {
  const counts = { kernelLaunches: 40, graphLaunches: 2, streamSyncs: 3, eventSyncs: 0, deviceSyncs: 0 };
  expect(countsOf((await read(NSYS_API)).api, false)).toEqual({ ...counts, blockingCopies: 0 });
  const hip = [
    'hipExtModuleLaunchKernel,40',
    'hipGraphLaunch,2',
    'hipStreamSynchronize,3',
    'hipMemcpyWithStream,1',
    'hipMemcpyAsync,9',
  ];
  const { api } = await read(`Name,Calls,TotalDurationNs\n${hip.map((row) => `${row},1\n`).join('')}`);
  expect(countsOf(api, false)).toEqual({ ...counts, blockingCopies: 1 });
});

test('the calls of another API give no counts, not zeros', () => {
  expect(countsOf([{ name: 'urEnqueueKernelLaunch', us: 9, calls: 2 }], false)).toEqual({});
});

test('a summary that lacks rows says so', async () => {
  const { warnings } = await read(NSYS_KERNELS.replace(/25\.0.*\n/, ''));
  expect(warnings).toEqual([expect.stringContaining('add up to 75%')]);
});

const CUT = 'void at::native::elementwise_kernel<128, 4, at::nati...';

test.for([
  ['CUDA', ''],
  ['XPU', ''],
  ['CUDA', '(EngineCore_DP0 pid=412) '],
  ['CUDA', '2026-01-02T03:04:05.6Z '],
])('a torch table counts each kernel once (%s, after %j)', async ([device, prefix]) => {
  const table = [
    [DECODE, '0.000us', '1.504s', 10],
    ['model_inference', '0.000us', '1.503s', 10],
    ['aten::copy_', '4.000ms', '1.500s', 70],
    [CUT, '0.000us', '1.500s', 64],
    ['triton_poi_fused_0', '1.000ms', '2.000ms', 10],
    ['triton_poi_fused_0', '0.000us', '2.000ms', 10],
    ['sample', '0.000us', '700.000us', 10],
    ['sample', '3.000ms', '0.000us', 10],
    ['cudaGraphLaunch', '68.000ms', '55.000ms', 650],
    [CUT, '0.000us', '200.500us', 20],
  ];
  const profile = await read(torchTable(table, '1.502s', device).replace(/^/gm, prefix));
  expect(rows(profile)).toEqual([
    [CUT, 1.5e6, 64],
    ['triton_poi_fused_0', 2000, 10],
    [CUT, 200.5, 20],
  ]);
  expect(profile).toMatchObject({ totalUs: 1.502e6, phases: [{ name: 'decode', steps: 10 }] });
  expect(profile.entries[0].operator).toBe('aten::copy_');
  expect(countsOf(profile.api, true)).toEqual({ graphLaunches: 650 });
});

test('a torch table with no device gives its operators', async () => {
  const profile = await read(torchTable([['aten::mm', '4.000ms', '', 7]], '5.000ms', ''));
  expect([profile.totalUs, ...rows(profile)]).toEqual([5000, ['aten::mm', 4000, 7]]);
});

test("a V8 profile merges a function's nodes, and credits a sample with the time until the next", async () => {
  const profile = v8([
    ['f', 'file:///a/x.js', 9, 1],
    ['', 'x.js', 0, 1],
    ['f', 'file:///a/x.js', 9, 1],
    ['(program)', '', -1, 1],
  ]);
  expect(rows(await read({ ...profile, timeDeltas: [900, 30, -20, 50] }))).toEqual([
    ['f (x.js:10)', 30, 2],
    ['(anonymous) (x.js:1)', 30, 1],
    ['(program)', 0, 1],
  ]);
});

test('folded stacks merge a leaf over its lines', async () => {
  const text =
    'main (a.py:1);step (a.py:7) 3\r\n\r\nmain (a.py:1);step (a.py:9) 4\r\nmain (a.py:1);f(int, char) 2\r\n 1';
  expect(rows(await read(text))).toEqual([
    ['step (a.py)', 7, 7],
    ['f(int, char)', 2, 2],
    ['(no stack)', 1, 1],
  ]);
});

const speedscope = (profile) => ({
  profiles: [{ type: 'sampled', unit: 'seconds', endValue: 1, ...profile }],
  shared: { frames: [{ name: 'main' }, ...[3, 9].map((line) => ({ name: 'step', file: '/a/s.py', line }))] },
});

test('speedscope merges a leaf over its lines, in its own unit', async () => {
  const profile = await read(speedscope({ samples: [[0, 1], [0, 2], [0], []], weights: [0.5, 1, 0.5, 0.5] }));
  expect(rows(profile)).toEqual([
    ['step (s.py)', 1.5e6, 3],
    ['main', 5e5, 1],
    ['(no stack)', 5e5, 1],
  ]);
});

test('the captures of one log are summed, with a warning', async () => {
  const { totalUs, warnings } = await read(`${NSYS_KERNELS}\n${NSYS_KERNELS}`);
  expect([totalUs, warnings]).toEqual([8000, [expect.stringContaining('several captures')]]);
});

const TABLE = torchTable([['k', '0.000us', '1.000ms', 1]], '1.000ms');

test.for([
  ['a cut trace', JSON.stringify(trace(steps(1))).slice(0, -90), /p: the JSON ends early: the file is truncated/],
  ['a malformed trace', '{"traceEvents": [{"ph": X}]}', /is malformed/],
  ['an event with no time', { traceEvents: [event('kernel', 'k', 'soon', 1)] }, /no numeric "ts"/],
  ['a cut V8 profile', JSON.stringify(v8([['f', '', 0, 9]])).slice(0, -9), /truncated/],
  ['a V8 sample of no node', { ...v8([['f', '', 0, 1]]), samples: [5] }, /sample 0 is of a node/],
  ['a summary cut in a name', NSYS_KERNELS.slice(0, 90), /line 2: a quoted name is never closed/],
  ['a summary cut in a row', NSYS_KERNELS.slice(0, -16), /line 3: .* truncated/],
  ['a summary cut in a bare name', NSYS_API.slice(0, 80), /add up to 60%/],
  ['a summary with a word for a time', NSYS_KERNELS.replace('1000000,', 'n/a,'), /line 3: `n\/a` is not a time/],
  ['a table with no totals', TABLE.slice(0, TABLE.indexOf('Self CUDA time total')), /ends before its totals/],
  ['speedscope events', speedscope({ type: 'evented', events: [] }), /only a speedscope profile of sampled/],
  ['a speedscope sample of no frame', speedscope({ samples: [[7]], weights: [1] }), /sample 0 is damaged/],
  ['cut stacks', 'a;b 1\na;c 2\na;', /line 3: the stack has no count/],
])('%s is refused', async ([, content, message]) => {
  const error = await read(content).catch((fault) => fault);
  expect(error.message).toMatch(message);
  expect(error).not.toBeInstanceOf(NotAProfile);
});

test.for([
  ['', /is empty/],
  ['SQLite format 3\0', /nsys stats/],
  ['PK\x03\x04\0', /Unpack it/],
  ['{"traceEvents": [{"ph": "X", "name": "axpy", "dur": "2"}]}', /rocprof.*--stats/],
  ['{"ttft_ms": 3}', /neither/],
  ['{"step": 1}\n{"step": 2}\n', /malformed/],
  ['step 1\nstep 2\n', /holds no kernels/],
  ['Name,Calls,TotalDurationNs\nKERNEL_DISPATCH,1,5\nHIP_API,1,5\n', /holds no kernels/],
])('%j is no profile', async ([content, message]) => {
  const error = await read(content).catch((fault) => fault);
  expect(error).toBeInstanceOf(NotAProfile);
  expect(error.message).toMatch(message);
});
