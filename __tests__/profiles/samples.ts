import { combineProfiles } from '../../src/profiles/profile.ts';
import { readProfile } from '../../src/profiles/read.ts';

/** Reads text, or JSON, in chunks so small that every token is split. */
export async function read(content, source = 'p') {
  const text = typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content);
  const bytes = Buffer.from(text);
  async function* chunks() {
    const size = Math.max(7, bytes.length >> 6);
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return combineProfiles([await readProfile({ source, size: bytes.length, head: bytes, chunks })]);
}

export const event = (cat, name, ts, dur, args = {}) => ({ ph: 'X', cat, name, pid: 1, tid: 1, ts, dur, args });

export const DECODE = 'execute_context_0(0)_generation_4(4)';
export const PREFILL = 'execute_context_1(512)_generation_0(0)';
export const KERNELS = { gemm_128x64: [4, 100], attention: [2, 50], norm: [4, 5] };

/** Steps that run their `kernels` ({name: [calls, us each]}) back to back, make `api` calls, and then idle for `gap`. */
export function trace(steps, { device = 'H100', rank = 0 } = {}) {
  const traceEvents = [];
  let [now, correlation] = [1.7e12, 0];
  for (const { name = DECODE, kernels = KERNELS, api = {}, gap = 10, launch = 'cudaLaunchKernel' } of steps) {
    if (name) traceEvents.push(event('user_annotation', name, now, 1), event('gpu_user_annotation', name, now, 500));
    for (const [call, calls] of Object.entries(api)) {
      for (let n = 0; n < calls; n++) traceEvents.push(event('cuda_runtime', call, now, 50));
    }
    let graph = launch === 'cudaGraphLaunch' ? 0 : -1;
    for (const [kernel, [calls, us]] of Object.entries(kernels)) {
      for (let n = 0; n < calls; n++, now += us) {
        if (graph < 0 || graph++ === 0) {
          traceEvents.push(event('cuda_runtime', launch, now, 1, { correlation: ++correlation }));
        }
        traceEvents.push(event('kernel', kernel, now, us, { device: 0, stream: 7, correlation }));
      }
    }
    now += gap;
  }
  return { deviceProperties: [{ id: 0, name: device }], distributedInfo: { rank }, traceEvents };
}

export const steps = (n, step = {}) => Array.from({ length: n }, () => step);

export const NSYS_KERNELS = `Time (%),Total Time (ns),Instances,Avg (ns),Name
75.0,3000000,30,100000.0,"void gemm<(int)4, float>(T1, T2)"
25.0,1000000,10,100000.0,norm
`;

export const NSYS_API = `Time (%),Total Time (ns),Num Calls,Avg (ns),Name
60.0,600,40,15.0,cudaLaunchKernelExC_v11060
30.0,300,3,100.0,cudaStreamSynchronize
10.0,100,2,50.0,cudaGraphLaunch_v10000
`;

/** Rows are `[name, CPU time, device time, calls]`. */
export function torchTable(rows, total, device = 'CUDA') {
  const line = (name, ...cells) => `${name.padStart(55)}  ${cells.map((cell) => cell.padStart(12)).join('  ')}  `;
  const onDevice = (...cells) => (device ? cells : []);
  const titles = ['Self CPU %', 'Self CPU', 'CPU total %', 'CPU total', 'CPU time avg'];
  const more = onDevice(`Self ${device}`, `Self ${device} %`, `${device} total`, `${device} time avg`);
  const rule = '-'.repeat(55);
  return [
    rule,
    line('Name', ...titles, ...more, 'CPU Mem', '# of Calls'),
    rule,
    ...rows.map(([name, cpu, us, calls]) =>
      line(name, '0.00%', cpu, '0.00%', cpu, cpu, ...onDevice(us, '1.00%', us, us), '0 b', String(calls)),
    ),
    rule,
    `Self CPU time total: ${device ? '9.000s' : total}`,
    ...onDevice(`Self ${device} time total: ${total}`),
    '',
  ].join('\n');
}

/** Functions are `[name, url, line, samples]`, sampled each millisecond. */
export function v8(functions) {
  const nodes = functions.map(([functionName, url, lineNumber], id) => ({
    id,
    callFrame: { functionName, url, lineNumber },
  }));
  const samples = functions.flatMap(([, , , n], id) => Array(n).fill(id));
  return { nodes, startTime: 0, endTime: 1, samples, timeDeltas: samples.map(() => 1000) };
}
