// Times `explain` on a Kineto trace of 58 MiB, and on ten times as much. Takes a real trace (.json.gz) as its argument.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { markdownTable } from 'markdown-table';
import { median } from '../src/model/numbers.ts';

const LIMITS = { seconds: 5, mebibytes: 400, growth: 2 };

interface Event {
  ts?: number;
  args?: { correlation?: number };
}

/** The mix of events in ten decode steps of vLLM, with Python stacks on. */
function madeUp(): Event[] {
  return Array.from({ length: 17_500 }, (_, n) => {
    const span = (cat: string, name: string, args: object): Event[] => [
      { ...{ ph: 'X', cat, name, pid: 71, tid: 71, dur: 41.125 }, ts: 1e12 + n * 50.125, args },
    ];
    const frame = { 'Python parent id': n, 'Python id': n + 1, 'Ev Idx': n };
    return [
      n % 1750 ? [] : span('user_annotation', 'execute_context_0(0)_generation_4(4)', {}),
      Array(9).fill(span('python_function', `vllm/model_executor/layers/linear.py(${n % 900}): forward`, frame)[0]),
      span('cpu_op', 'aten::empty_strided', frame),
      span('cuda_runtime', 'cudaLaunchKernel', { correlation: n }),
      span('kernel', `void gemm_${n % 67}<${'cute::tuple<int, int>, '.repeat(30)}>()`, {
        device: 0,
        stream: 7,
        correlation: n,
      }),
    ].flat();
  }).flat();
}

const [, , given] = process.argv;
const events: Event[] = given ? JSON.parse(gunzipSync(readFileSync(given)).toString()).traceEvents : madeUp();
const folder = mkdtempSync(join(tmpdir(), 'perf-bench-'));

/** The events again and again, each time later, as gzip members of one file. */
function repeated(times: number): string {
  const file = join(folder, `${times}.json.gz`);
  writeFileSync(file, gzipSync('{"traceEvents": [{}'));
  for (let n = 0; n < times; n++) {
    const later = events.map(({ ts = 0, args, ...event }) => ({
      ...event,
      ts: ts + n * 1e7,
      args: { ...args, correlation: args?.correlation && args.correlation + n * 1e7 },
    }));
    appendFileSync(file, gzipSync(`,${JSON.stringify(later, null, 1).slice(1, -1)}`, { level: 1 }));
  }
  appendFileSync(file, gzipSync(']}'));
  return file;
}

function measure(file: string, runs: number): { cpu: number; wall: number; mib: number; totalUs: number } {
  const env = { ...process.env, USAGE_FILE: join(folder, 'usage.json') };
  const args = ['--require', resolve('bench/usage.cjs'), 'dist/cli.js', 'explain', file, '--json'];
  const all = Array.from({ length: runs }, () => {
    const { totalUs } = JSON.parse(execFileSync(process.execPath, args, { env }).toString());
    return { totalUs, ...JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')) };
  });
  const of = (key: string): number => median(all.map((run) => run[key]));
  return { cpu: of('cpu'), wall: of('wall'), mib: of('mib'), totalUs: of('totalUs') };
}

try {
  const files = [given ?? repeated(1), repeated(10)] as const;
  const [small, large] = [measure(files[0], 3), measure(files[1], 1)];
  const unpacked = (file: string): string => (gunzipSync(readFileSync(file)).length / 2 ** 20).toFixed(0);
  const rows = [small, large].map(({ cpu, wall, mib }, index) => {
    const file = files[index] ?? '';
    return [
      `${unpacked(file)} MiB (${(statSync(file).size / 2 ** 20).toFixed(0)} gzipped)`,
      wall.toFixed(1),
      cpu.toFixed(1),
      mib.toFixed(0),
    ];
  });
  console.log(markdownTable([['Trace', 'Wall s', 'CPU s', 'Peak MiB'], ...rows]));
  const right = Math.abs(large.totalUs / small.totalUs - 10) < 1e-6;
  if (!right || small.wall > LIMITS.seconds || small.mib > LIMITS.mebibytes || large.mib > LIMITS.growth * small.mib) {
    console.error(right ? `Past a limit: ${JSON.stringify(LIMITS)}` : 'The totals disagree.');
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
