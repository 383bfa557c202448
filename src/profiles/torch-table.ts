import { InputError } from '../model/errors.ts';
import { quote } from '../model/text.ts';
import {
  addActivities,
  type Entry,
  longestFirst,
  type Phase,
  type Profile,
  profileOf,
  sumByName,
  sumOf,
  timeOf,
} from './profile.ts';
import { ofBestMarker, stepOf } from './steps.ts';

interface Row extends Entry {
  selfCpuUs: number;
  cpuUs: number;
}

const HEADER = /\bName\s+Self CPU (total )?%/i;
const FOOTER = /\b(\w+) time total: (\S+)/i;
const SELF_DEVICE = /^Self (?!CPU)\w+$/i;

const UNITS: Record<string, number> = { us: 1, ms: 1e3, s: 1e6 };

/** Ranges that PyTorch itself marks on the GPU's track. */
const ANNOTATION = /^(execute_|step\[|ProfilerStep|Optimizer\.|DistributedDataParallel|FSDP::|(nccl|gloo):\w|## )/;
const KERNEL_LIKE = /[<(]|^void |^_Z|^Cijk|^nvjet|^triton_|^Mem(cpy|set)|kernel|gemm|sm\d\d/i;

const cellsOf = (line: string): string[] => line.trim().split(/\s{2,}|\t/);

/** The rows that ran on the device. Operators and annotations claim the same time again. */
function kernelsOf(rows: Row[], totalUs: number): Row[] {
  // An annotation has a row on the host as well. So has a Triton kernel, but that row claims the kernel's time.
  const marked = new Set(rows.filter(({ cpuUs, us }) => cpuUs > 0 && us === 0).map(({ name }) => name));
  const isAnnotation = ({ name }: Row): boolean =>
    ANNOTATION.test(name) || (marked.has(name) && !KERNEL_LIKE.test(name));
  const onDevice = rows.filter((row) => row.cpuUs === 0 && row.us > 0 && !isAnnotation(row));
  // The footer leaves annotations out, so any excess over it is one whose host row did not make the table.
  let excess = timeOf(onDevice) - totalUs * 1.005;
  return onDevice
    .sort((a, b) => b.us - a.us)
    .filter((row) => {
      if (excess <= 0 || KERNEL_LIKE.test(row.name)) return true;
      excess -= row.us;
      return false;
    });
}

/** The one operator that claims the kernel's time. */
function operatorOf(kernel: Row, rows: Row[]): string | undefined {
  if (!kernel.name.endsWith('...')) return undefined;
  const [only, other] = rows.filter(
    ({ name, us, cpuUs, calls }) =>
      cpuUs > 0 && name.includes('::') && calls >= kernel.calls && us >= kernel.us && us < kernel.us * 1.005,
  );
  return other ? undefined : only?.name;
}

/** A table has no timeline, so its steps are one phase, which has a name only if all of them are alike. */
function phasesOf(rows: Row[], profile: Profile): Phase[] {
  const once = new Map(rows.map((row) => [`${row.name} ${row.calls}`, row]));
  const steps = ofBestMarker(
    [...once.values()].flatMap(({ name, calls }) => {
      const step = stepOf(name);
      return step ? { ...step, calls } : [];
    }),
  );
  const [first] = steps;
  if (!first) return [];
  const name = steps.every(({ phase }) => phase === first.phase) ? first.phase : '';
  const tokens = sumOf(steps, (step) => step.tokens * step.calls);
  return [{ ...addActivities([profile]), name, steps: sumOf(steps, ({ calls }) => calls), tokens }];
}

/** The first table of `key_averages().table()` in a text. Undefined if there is none. */
export function readTorchTable(lines: readonly string[], source: string): Profile | undefined {
  const top = lines.findIndex((line) => HEADER.test(line));
  const header = lines[top];
  if (!header) return undefined;
  const end = lines.findIndex((line, index) => index > top && FOOTER.test(line));
  const footers = lines.slice(end, end + 4).flatMap((line) => (end < 0 ? [] : [FOOTER.exec(line) ?? []]));
  const titles = cellsOf(header.slice(header.search(HEADER))).slice(1);
  const column = (title: RegExp): number => titles.findIndex((text) => title.test(text));
  const device = column(SELF_DEVICE);
  const footer = footers.find(([, of]) => of && (of.toUpperCase() === 'CPU') === device < 0);
  if (!footer) throw new InputError(`${source}: the table ends before its totals. The file may be truncated.`);

  const time = (cell: string | undefined, index: number): number => {
    const [, value, unit = ''] = /^(-?\d+(?:\.\d+)?)(us|ms|s)$/.exec(cell ?? '') ?? [];
    if (value) return Number(value) * (UNITS[unit] ?? 1);
    throw new InputError(`${source}, line ${index + 1}: ${quote(cell ?? '')} is not a time. The table is damaged.`);
  };
  // The rule under the header starts where the table does, after any prefix of a log, such as `(Worker pid=7) `.
  const margin = /^.*?[^\s-] *(?=-{5})/.exec(lines[top + 1] ?? '')?.[0].length;
  const rows = lines.slice(top + 1, end).flatMap((line, offset): Row[] => {
    const index = top + 1 + offset;
    const all = cellsOf(line.slice(margin));
    const first = all.findIndex((cell, at) => at > 0 && /^(-?[\d.]+%|0|nan%?)$/i.test(cell));
    // A rule, or a source location that goes on from the row above.
    if (first < 0) return [];
    const cells = all.slice(first);
    const calls = Number(cells[column(/^(#|Number) of Calls/i)]);
    if (!Number.isInteger(calls)) throw new InputError(`${source}, line ${index + 1}: the row has no count of calls.`);
    const [selfCpuUs, cpuUs] = [time(cells[1], index), time(cells[3], index)];
    const us = device < 0 ? 0 : time(cells[device], index);
    return [{ name: all.slice(0, first).join(' '), us, calls, selfCpuUs, cpuUs }];
  });

  const totalUs = time(footer[2], end);
  const kernels = kernelsOf(rows, totalUs).map((row): Entry => {
    const operator = operatorOf(row, rows);
    return { name: row.name, us: row.us, calls: row.calls, ...(operator && { operator }) };
  });
  const onHost = rows.map((row) => ({ name: row.name, us: row.selfCpuUs, calls: row.calls }));
  // The legacy profiler lists no kernels, and gives their time to the operators.
  const operators = sumByName(device < 0 ? onHost : rows.filter(({ name, us }) => us > 0 && !ANNOTATION.test(name)));
  const profile = profileOf('torch table', kernels.length > 0 ? 'kernel' : 'operator', {
    totalUs,
    entries: kernels.length > 0 ? kernels : operators,
    api: longestFirst(onHost.filter(({ name }) => /^(cuda|cu|hip)[A-Z]\w*$/.test(name))),
    operators: kernels.length > 0 ? sumByName(onHost.filter(({ name }) => /^\w+::\w+$/.test(name))) : [],
    abridged: true,
  });
  return { ...profile, phases: phasesOf(rows, profile) };
}
