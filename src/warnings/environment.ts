import type { Change, NamedValues } from '../model/causes.ts';
import { quote } from '../model/text.ts';

/** What is known to move an engine's speed, the likeliest first: kernels, compilers, the machine, libraries, switches. */
const LIKELY = [
  /flashinfer|flash[-_]?(attn|mla)|xformers|deep[-_]?(gemm|ep)|(sgl|sglang|vllm)[-_]kernel|aiter|cutlass/i,
  /^(py)?torch([-_]?(rocm|npu|xla))?$|triton|tensorrt|^(vllm|sglang|llama[-_.]cpp.*|jax(lib)?|onnxruntime.*)$/i,
  /^(driver|toolkit|power|clocks|image)$/,
  /[nr]ccl|cublas|cudnn|rocblas|hipblas|miopen|nvshmem|^(nvidia|cuda|rocm|hip)[-_]|^(gcc|clang|nvcc|python|node)$/i,
  /^(OMP|MKL|VLLM|SGLANG|GGML|TORCH|PYTORCH|HSA|LD)_/,
  /^(transformers|tokenizers|numpy|uvloop|uvicorn|fastapi|pyzmq|msgspec|xgrammar|ray|compressed-tensors)$/,
];

const rankOf = ({ name }: Change): number => LIKELY.findIndex((pattern) => pattern.test(name)) >>> 0;

const own = (values: NamedValues, name: string): string | null =>
  Object.hasOwn(values, name) ? (values[name] ?? null) : null;

/** What differs, the likeliest to matter first. Within a rank, a new version comes before a package that came or went. */
export function environmentChanges(base: NamedValues, head: NamedValues): Change[] {
  const oneSided = ({ base: from, head: to }: Change): number => Number(from === null || to === null);
  return [...new Set([...Object.keys(base), ...Object.keys(head)])]
    .map((name) => ({ name, base: own(base, name), head: own(head, name) }))
    .filter((change) => change.base !== change.head)
    .sort((a, b) => rankOf(a) - rankOf(b) || oneSided(a) - oneSided(b) || a.name.localeCompare(b.name));
}

/** A KV cache's capacity differs by some percent between a cold start and a warm one. */
const NUMERIC_NOISE = 0.05;

function isSameFact(a: string, b: string): boolean {
  // A version or a count of layers is exact, so only a large number, or one with a unit, is a measurement.
  const [x, y] = [a, b].map((text) => /^(\d[\d,]{3,}|\d[\d,]*(?:\.\d+)?(?= ?[a-z]))( ?[a-z/]+)?$/i.exec(text));
  if (!x || !y || x[2] !== y[2]) return a === b;
  const [from = 0, to = 0] = [x, y].map((match) => Number(match[1]?.replaceAll(',', '')));
  return Math.abs(to - from) <= NUMERIC_NOISE * from;
}

/** Facts on which no launch of the head agrees with any of the base. An empty value was looked for and not logged. */
export function factChanges(base: readonly NamedValues[], head: readonly NamedValues[]): Change[] {
  return Object.keys(head.at(-1) ?? {}).flatMap((name) => {
    const [from = [], to = []] = [base, head].map((side) => [
      ...new Set(side.flatMap((facts) => own(facts, name) ?? [])),
    ]);
    if (from.length === 0 || from.some((a) => to.some((b) => isSameFact(a, b)))) return [];
    return { name, base: from.at(-1) || null, head: to.at(-1) || null };
  });
}

/** `` `flashinfer` 0.6.8 → 0.6.11; `triton` none → 3.5.1; and 4 more. `` */
export function describeChanges(changes: readonly Change[], most: number): string {
  const value = (text: string | null): string =>
    text === null ? 'none' : /^\d[\w.,+ -]{0,30}$/.test(text) ? text : quote(text);
  const shown = changes.slice(0, most).map(({ name, base, head }) => `${quote(name)} ${value(base)} → ${value(head)}`);
  return [...shown, ...(changes.length > most ? [`and ${changes.length - most} more in the report JSON`] : [])].join(
    '; ',
  );
}
