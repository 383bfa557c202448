import { type Better, type Kind, kindOf } from './units.ts';

export interface Traits {
  unit: string;
  better: Better | null;
  info?: boolean;
  exact?: boolean;
}

interface NameTraits extends Traits {
  kind: Kind;
  /** A percentile or an extreme, other than the median and peak memory. */
  tail?: boolean;
  quality?: boolean;
}

/** Matches whole words of a slug. */
const words = (list: string): RegExp => new RegExp(`(?:^|_)(${list})(?=_|$)`);

const NOT_MEASURED = words(
  'timestamps?|timeout|deadline|threshold|limit|budget|target(?!_model)|slo|(?:mode|type|units?|format|name|id|at|file|path|zone)$',
);
const INSTANT_OR_COUNT = /^(start|end|begin|finish|current|creation|date)_?(time|[num]?s$)|^(n|num)_times|time_steps$/;
const TIME = words(
  'latenc(?:y|ies)|times?|timings?|duration|elapsed|runtime|walltime|delay|overhead|ttft|ttfb|ttst|ttlt|tbt|tpot|itl|e2el?|rtt|rtf',
);
const RATE = words('throughput|tput|thpt|goodput|bandwidth|bw|speed|speedup|mfu|mbu|rtfx');
const MEMORY = words('memory|mem|v?ram|rss|heap|hbm|alloc\\w*|peak|cache|workspace');
const FILE = words(
  '(?:model|engine|weights?|checkpoint|package|wheel|bundle|image|lib)_size|file|filesize|disk|binary|artifact|onnx|qpc|pte',
);
const HEADROOM = words('hits?|util|utili[sz]ation|efficiency|free|available|avail|capacity');
/** More of these is no cost, whatever they are of. */
const GAIN = words('saved|savings?|remaining|reduction(?=_(?:pct|percent|ratio)|$)|improvement');
const COST = words('energy|joules|watts|allocs|allocations|cycles|instructions');
const GOOD = words('acc|accuracy|f1|exact_match|bleu|rouge\\w*|accept(?:ance)?_(?:len|length|rate)|success_rate');
const BAD = words('perplexity|ppl|loss|wer|cer|(?:error|failure)_rate');
// Before a word of its own, `sd` is Stable Diffusion and `cv` computer vision.
const SPREAD = words(
  'std|stddev|stdev|stderr|variance|iqr|mad|jitter|(?:sd|cv)(?=$|_(?:[num]?s|pct|percent|latency|time|ttft|tpot|itl|throughput)(?:_|$))',
);
const TAIL = words(
  'p(?!50(?:_|$))\\d{1,4}|min|minimum|max(?!_(?:pool|new|seq|model|batch|num|len|concurrency|tokens(?!_per|_s)))|maximum|peak|worst|best',
);

const TIME_UNIT =
  /(?:_|^(?=[a-z]{2,}(?:_per|$)))(ns|us|ms|s|[num]?secs?|(?:nano|micro|milli)?seconds|millis|micros|nanos|minutes)(?=_|$)/g;
const SIZE_UNIT = words('bytes|[kmgt]i?b');
const PER_TIME = /(?:^|_)([a-z]+)_(?:per|a)_(s|secs?|second|ms|min|minute|hour)(?=_|$)/;
const OVER_SECONDS = words(
  '(?:t|toks?|tokens|reqs?|requests|it|iters|ops|imgs?|images|samples|frames|[kmgt]i?b|bytes)(?=_(?:s|sec)(?:_|$))',
);
const RATE_WORD = words('[oi]?tps|tokps|qps|rps|fps|ips|[gt]flops|[mg]bps');

/** `Mean TTFT (ms)` and `meanTtftMs` as `mean_ttft_ms`. */
export function slug(name: string): string {
  return name
    .replace(/([KMGT])iB/g, '$1IB')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[µμΜ]/g, 'u')
    .toLowerCase()
    .replaceAll('/', '_per_')
    .replace(/[^\p{L}\p{N}\ufffd]+/gu, '_')
    .replace(/^_|_$/g, '');
}

function timeUnit(word: string): string {
  if (/^min/.test(word)) return 'min';
  if (/^(u|micro)/.test(word)) return 'us';
  return /^[nm]/.test(word) ? `${word[0]}s` : word === 'hour' ? 'h' : 's';
}

function countUnit(word: string): string {
  if (/^(t|toks?|tokens?)$/.test(word)) return 'tok';
  if (/^(reqs?|requests?|queries)$/.test(word)) return 'req';
  if (word === 'bytes') return 'B';
  return /^[kmgt]i?b$/.test(word) ? word.toUpperCase().replace('I', 'i') : word;
}

function rateUnit(word: string): string {
  if (/tps|tokps/.test(word)) return 'tok/s';
  if (/[qr]ps/.test(word)) return 'req/s';
  return word.endsWith('flops') ? word.toUpperCase() : word;
}

/** Where the last match of any of the patterns starts; -1 for none. */
function lastAt(name: string, ...patterns: RegExp[]): number {
  const starts = patterns.flatMap((pattern) =>
    Array.from(name.matchAll(new RegExp(pattern, 'g')), ({ index }) => index),
  );
  return Math.max(-1, ...starts);
}

/** The unit of a rate, which is empty where the name gives none; undefined for what is no rate. */
function rateIn(name: string): string | undefined {
  const per = PER_TIME.exec(name);
  if (per) return `${countUnit(per[1] ?? '')}/${timeUnit(per[2] ?? '')}`;
  // `e2e_tok_s` is a rate, and `time_per_tok_s` a time.
  const counted = /time|latency|first|per_[a-z]+_s/.test(name) ? undefined : OVER_SECONDS.exec(name)?.[1];
  if (counted) return `${countUnit(counted)}/s`;
  // The last word that names a quantity is the one measured: `e2e_throughput`, `max_throughput_ttft`.
  if (lastAt(name, RATE, RATE_WORD) <= lastAt(name.replace(/_s$/, ''), TIME, TIME_UNIT)) return undefined;
  return rateUnit(RATE_WORD.exec(name)?.[1] ?? '');
}

/** What a slug says is measured, and in which unit. */
function quantityOf(name: string): [Kind, string] {
  // In `qps_at_100_ms`, what follows is a condition.
  const rate = rateIn(name.replace(/_(at|under)_.*/, ''));
  if (rate !== undefined) return ['rate', rate];
  const time = [...name.matchAll(TIME_UNIT)].at(-1)?.[1];
  if (time) return ['time', timeUnit(time)];
  const size = SIZE_UNIT.exec(name)?.[1];
  if (size) return ['size', countUnit(size)];
  if (TIME.test(name)) return ['time', ''];
  const sized = /(^|_)(mem|memory|vram|rss)(_|$)/.test(name) || (FILE.test(name) && name.endsWith('size'));
  return [sized ? 'size' : 'other', ''];
}

function deduce(name: string, given: string): NameTraits {
  const key = slug(name.slice(0, 200));
  const [named, namedUnit] = quantityOf(key);
  const unit = given || namedUnit;
  const kind = given && kindOf(given) !== 'other' ? kindOf(given) : named;
  if (!given && (NOT_MEASURED.test(key) || INSTANT_OR_COUNT.test(key))) return { kind: 'other', unit, better: null };
  if (SPREAD.test(key)) return { kind, unit, better: kind === 'time' ? 'lower' : null, info: true };
  if (kind === 'other' && GOOD.test(key) !== BAD.test(key))
    return { kind, unit, better: GOOD.test(key) ? 'higher' : 'lower', quality: true };
  if (kind === 'size') {
    const better = HEADROOM.test(key) || GAIN.test(key) ? null : 'lower';
    return { kind, unit, better, ...(FILE.test(key) && !MEMORY.test(key) && { exact: true }) };
  }
  const cost = !GAIN.test(key) && (kind === 'time' || (COST.test(key) && !/(tokens|requests)_per|per_cycle/.test(key)));
  return { kind, unit, tail: TAIL.test(key), better: kind === 'rate' ? 'higher' : cost ? 'lower' : null };
}

const known = new Map<string, NameTraits>();

/** What a name says of its metric. A stated `unit` overrules the name. */
export function traitsOf(name: string, unit = ''): NameTraits {
  const key = `${unit}\0${name}`;
  const traits = known.get(key) ?? deduce(name, unit);
  // A file repeats a few names many times. One that has ever more names must not fill the memory.
  if (known.size < 10_000) known.set(key, traits);
  return traits;
}

/** The unit and direction that a name states or implies. Spreads are `info`, and the sizes of files are `exact`. */
export function metricFromName(name: string): Traits {
  const { kind: _kind, tail: _tail, quality: _quality, ...traits } = traitsOf(name);
  return traits;
}

/** Whether a unit that is stated for several metrics at once is of this one's kind. */
export function fitsName(unit: string, name: string): boolean {
  const kind = kindOf(unit);
  return kind !== 'other' && kind === traitsOf(name).kind;
}

/** A time or a rate, by its unit or else by its name. */
export function isSpeed({ metric, unit }: { metric: string; unit: string }): boolean {
  const { kind } = traitsOf(metric, unit);
  return kind === 'time' || kind === 'rate';
}

/** Whether a metric says how right the output is: accuracy, perplexity, loss, an error rate, acceptance length. */
export function isQuality(name: string): boolean {
  return traitsOf(name).quality === true;
}
