import { InputError } from '../model/errors.ts';
import { type Profile, profileOf, Totals } from './profile.ts';

export interface V8Profile {
  nodes: ({ id?: number; callFrame?: { functionName?: string; url?: string; lineNumber?: number } } | null)[];
  samples?: number[];
  timeDeltas?: number[];
}

/** Self time by function. One function has a node for each stack that it appears in. */
export function readV8({ nodes, samples, timeDeltas }: V8Profile, source: string): Profile {
  const damaged = (cause: string): InputError => new InputError(`${source}: ${cause}. Record the profile again.`);
  if (!Array.isArray(samples) || !Array.isArray(timeDeltas) || samples.length !== timeDeltas.length) {
    throw damaged('a V8 profile needs "samples" and "timeDeltas" of one length');
  }
  if (!timeDeltas.every(Number.isFinite)) throw damaged('"timeDeltas" holds something other than numbers');
  const names = new Map(
    nodes.map((node) => {
      const { functionName, url, lineNumber = -1 } = node?.callFrame ?? {};
      const place = url ? ` (${String(url).split(/[\\/]/).at(-1)}${lineNumber < 0 ? '' : `:${lineNumber + 1}`})` : '';
      return [node?.id, `${functionName || '(anonymous)'}${place}`];
    }),
  );
  // A delta precedes its sample, and is negative where samples arrived out of order.
  let now = 0;
  const times = timeDeltas.map((delta) => (now += delta));
  const order = times.map((_, index) => index).sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
  const totals = new Totals();
  order.forEach((sample, index) => {
    const name = names.get(samples[sample]);
    if (name === undefined) throw damaged(`sample ${sample} is of a node that the profile does not list`);
    totals.add(name, (times[order[index + 1] ?? sample] ?? 0) - (times[sample] ?? 0));
  });
  return profileOf('V8', 'function', { entries: totals.entries() });
}

export interface Speedscope {
  profiles?: ({ unit?: string; samples?: number[][]; weights?: number[] } | null)[];
  shared?: { frames?: ({ name?: string; file?: string } | null)[] };
}

const MICROSECONDS: Record<string, number> = { seconds: 1e6, milliseconds: 1e3, microseconds: 1, nanoseconds: 1e-3 };

/** Python's imports are start-up, and vary with the disk's cache. They are never a cause. */
const IMPORTS = '<frozen importlib';

/** Self time by function, over all threads. */
export function readSpeedscope({ profiles, shared }: Speedscope, source: string): Profile {
  const refuse = (cause: string): InputError =>
    new InputError(`${source}: ${cause}. Record it with \`py-spy record --format speedscope\`.`);
  if (!Array.isArray(profiles) || !Array.isArray(shared?.frames)) throw refuse('it lists no speedscope frames');
  const names = shared.frames.map((frame) => {
    const file = frame?.file && String(frame.file).split(/[\\/]/).at(-1);
    return file ? `${frame?.name} (${file})` : String(frame?.name);
  });
  const totals = new Totals();
  const timed = profiles.every((profile) => MICROSECONDS[profile?.unit ?? '']);
  for (const profile of profiles) {
    const { unit = '', samples, weights } = profile ?? {};
    if (!Array.isArray(samples) || weights?.length !== samples.length || unit === 'bytes') {
      throw refuse('only a speedscope profile of sampled time is read, with a weight for each sample');
    }
    // Some writers merge equal samples into one, with their sum as its weight.
    const interval = weights.reduce((least, weight) => (weight > 0 ? Math.min(least, weight) : least), Infinity);
    samples.forEach((stack, index) => {
      const weight = weights[index] ?? Number.NaN;
      if (!Array.isArray(stack) || stack.some((frame) => !names[frame]) || !(weight >= 0))
        throw refuse(`sample ${index} is damaged`);
      const imports = stack.some((frame) => names[frame]?.includes(IMPORTS));
      const name = names[stack.at(-1) ?? -1] ?? '(no stack)';
      if (timed) totals.add(name, weight * (MICROSECONDS[unit] ?? 1), Math.round(weight / interval), !imports);
      else totals.add(name, weight, weight, !imports);
    });
  }
  if (totals.entries().length === 0) throw refuse('it holds no samples');
  return profileOf(timed ? 'speedscope' : 'folded stacks', 'function', { entries: totals.entries() });
}

/** The count of a line of the form `root;...;leaf count`, and its leaf. */
function foldedLine(line: string): { leaf: string; samples: number } | undefined {
  const at = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t'));
  if (!/^\d+(\.\d+)?$/.test(line.slice(at + 1))) return undefined;
  // py-spy writes a count alone for samples with no Python frame.
  const stack = line.slice(0, Math.max(at, 0)).trimEnd() || '(no stack)';
  // Any edit moves line numbers.
  const leaf = stack.slice(stack.lastIndexOf(';') + 1).replace(/:\d+(\)?)$/, '$1');
  return { leaf, samples: Number(line.slice(at + 1)) };
}

/** Samples by leaf frame. Undefined if the text is something else. */
export function readFolded(lines: readonly string[], source: string): Profile | undefined {
  const filled = (line: string): boolean => /^\s*[^\s#]/.test(line);
  const opening = lines.slice(0, 200).filter(filled);
  const stacks = opening.filter((line) => foldedLine(line.trim()));
  const likely = /\.(folded|collapsed)(\.gz)?$/i.test(source) || stacks.some((line) => line.includes(';'));
  if (!likely || stacks.length === 0 || stacks.length < opening.length / 2) return undefined;
  const totals = new Totals();
  lines.forEach((line, index) => {
    if (!filled(line)) return;
    const stack = foldedLine(line.trim());
    if (!stack)
      throw new InputError(`${source}, line ${index + 1}: the stack has no count. The file may be truncated.`);
    totals.add(stack.leaf, stack.samples, stack.samples, !line.includes(IMPORTS));
  });
  return profileOf('folded stacks', 'function', { entries: totals.entries() });
}
