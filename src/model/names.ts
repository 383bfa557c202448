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
export const words = (list: string): RegExp => new RegExp(`(?:^|_)(${list})(?=_|$)`);

/** What a run was asked for, or the hardware allows, which no run measures. */
export const TARGET = words(
  'timeout(?!_(?:per|rate))|deadline|threshold|limit|budget|target(?!_model)|slo|offered|requested|configured|arrival|theoretical',
);
const NOT_MEASURED = words(
  'timestamps?|uptime|(?:audio|video|clip)_(?:duration|len|length|s|secs?|seconds)(?!_per)|real_?time_factor|inverse_rtf|time_of_day|[mg]hz|(?:clock|fan|link)_speed|[gt]flops_total|total_[gt]flops|(?:latency|throughput|timing)_(?:reps|runs|iters|iterations|tokens)$|spec$|(?:cuda|rocm|hip|onnx)_runtime$|(?:mode|type|ver|units?|format|name|id|at|file|path|zone|count|cnt|scale|weight|interval)$',
);
/** The state of the machine. `mem_clock` and `memory_temp` are no amounts of memory. */
const SENSOR = words(
  '(?<!wall_)clocks?(?!_(?:time|cycles))|clk|freq|frequency|temp(?=$|_[cf]$)|temperature|celsius|fan|rpm',
);
const INSTANT_OR_COUNT =
  /^(start|end|begin|finish|current|creation|date|unix|epoch)_?(time|[num]?s$)|^(n|num)_(times|\w+_samples)|time_steps$/;
const TIME = words(
  '[a-z]*latenc(?:y|ies)[a-z\\d]*|lat|times?(?!_(?:faster|slower))|timings?|duration|elapsed|runtime|walltime|wall_clock|delay|overhead|slowdown|(?:times|x)_slower|ttfts?|ttfb|ttfa|ttfp|ttst|ttlt|tbt|tpots?|itls?|e2el|rtt|rtf',
);
const RATE = words(
  '[a-z]*throughput[a-z\\d]*|tput|thpt|thrpt|goodput|bandwidth|bw|busbw|algbw|speed|mfu|hfu|mbu|rtfx|(?:frame|token|generation|decode|prefill|eval)_rate',
);
const SPEEDUP = words('speed_?ups?|(?:times|x)_faster');
const MEMORY = words('memory|mem|v?ram|rss|heap|hbm|alloc\\w*|peak|cache|workspace');
const FILE = words(
  '(?:model|engine|weights?|checkpoint|package|wheel|bundle|image|lib)_size|file|filesize|disk|binary|artifact|onnx|qpc|pte',
);
const HEADROOM = words('hits?|util|utili[sz]ation|efficiency|free|available|avail|capacity|headroom');
/** A comparison of two figures, or a share of one. The name of its quantity does not tell which way is better. */
const RELATIVE = words(
  'saved|savings?|remaining|reduction(?=_(?:pct|percent|ratio|factor)|$)|improvement|gain|drop|degradation|regression|change|ratio|fraction(?<=mem(?:ory)?_fraction)|vs(?=_baseline)',
);
const COST = words('energy|joules|watts|k?wh|usd|dollars|cost|allocs|allocations|cycles|instructions');
/** More of these a second is worse. */
const FAULT = words(
  'err(?:or)?s?|errored|fail(?:s|ed|ures?)?|faults?|preempt(?:ions?|ed|s)?|evict(?:ions?|ed|s)?|retr(?:y|ies|actions?|ansmits?)|timeouts?|timed_out|drop(?:s|ped)|miss(?:es|ed)?|stalls?|ooms?|abort(?:s|ed)|reject(?:s|ed|ions?)|cancell?(?:ed|ations?)|swaps?|switches|restarts?|crashes|exceptions?|violations?|recompil\\w+|gcs?|lost',
);
const GOOD = words(
  '(?<!grad_)acc(?!_steps|um)|acc[15]|top_?[15]$|accuracy|f1|exact_match|m_ap\\d*|map_?(?:50|75|0_5)|dice|sq?nr|bleu\\d?|chrf|rouge(?:\\d|_?l\\w*)?|recall|auc|auroc|ndcg|mrr|m?iou|psnr|ssim|cos(?:ine)?_sim(?:ilarity)?|pass_(?:at_)?\\d+|accept(?:ance|ed)?_(?:len|length|rate|ratio)|precision_(?:at_)?\\d+|r2|pesq|stoi|(?:clip|bert)_?score|meteor|cider|spearman|pearson|agreement|(?:success|pass|win|match)_(?:rate|ratio|pct)',
);
const BAD = words(
  'perplexity|ppl|loss|nll|wer|cer|kld?|rmse|mse|mae|nrmse|s?mape|ece|eer|epe|divergence|cross_entropy|(?:edit|chamfer)_distance|fid|lpips|bp[bc]|bits_per_byte|top_?[15]_err(?:or)?|(?:err|error|failure|fail|timeout|rejection|mismatch|hallucination|false_(?:positive|negative))_(?:rate|ratio|pct|percent)',
);
/** How far an output is from its reference. Its maximum is the usual figure, and no tail. */
const DEVIATION = words(
  '(?:abs|absolute|rel|relative|l[12]|rms|ulp|max|numerical)_(?:\\w+_)?(?:err(?:or)?|diff(?:erence)?)|max_ulps?|abs_rel',
);
// Before a word of its own, `sd` is Stable Diffusion and `cv` computer vision.
const SPREAD = words(
  'std|stddev|stdev|stderr|variance|iqr|mad|jitter|spread|rsd|sem$|uncertainty|variability|ci(?:_?9[059])?(?:_(?:low|lower|lo|high|upper|hi|width))?(?=$|_[num]?s$)|(?:sd|cv)(?=$|_(?:[num]?s|pct|percent|latency|time|ttft|tpot|itl|throughput)(?:_|$))',
);
/** A spread only at the end of the name of a time or a rate, as in `latency_range_ms`. */
const ERROR_BAR =
  /_(range|var|variation|dev|deviation|sigma|noise|err|error|se|cov|margin|pm)(_([num]?s|pct|percent|tps|tok_s))?$/;
const TAIL = words(
  'p(?!50(?:_|$))\\d{1,4}|(?!50)\\d\\d(?:th)?_percentile|min|minimum|max(?!_(?:pool|new|seq|model|batch|num|len|concurrency|tokens(?!_per|_s)))|maximum|peak|worst|best',
);

const TIME_UNIT =
  /(?:_|^(?=[a-z]{2,}(?:_(?:p\d+|mean|avg|median|min|max|std))?$|[a-z]+_per_))(ns|us|ms|s|[num]?secs?|(?:nano|micro|milli)?seconds|millis|micros|nanos|minutes)(?=_|$)/g;
const SIZE_UNIT = words('bytes|[kmgt]i?b');
const PER_TIME = /(?:^|_)([a-z]+)_(?:per|a)_(s|secs?|second|[num]s|min|minute|hour)(?=_|$)/;
/** What is counted in a rate that leaves out its `per`. These are plurals, since `step_s` is the time of a step. */
const COUNTED =
  '(?<=_)t|[km]?toks?|tokens|reqs?|requests|queries|it|iters|iterations|steps|ops|imgs?|images|samples|frames|batches|seqs|sequences|items|rows|docs|episodes|inferences|words|chars|[kmgt]?flops?|[kmgt]i?b|bytes';
const OVER_SECONDS = new RegExp(
  `(?<!\\d_)(?<![a-z])(${COUNTED})(?:_(?:per_)?(?:gpu|user|chip|device|node))?_(?:s|sec)(?:_|$)`,
);
/** `weights_s` and `load_rows_s` may each be a time or a rate, and `gflops_per_token` is an amount of work. */
const EITHER = new RegExp(
  `^(?!(${COUNTED})_)[a-z]+[^isu_]s_s(ec)?$|(load|warmup|read|write|process|run|all)_(${COUNTED})_s$|flops_per_(token|sample|step)`,
);
const RATE_WORD = words('[oi]?tps|tokps|qps|rps|fps|ips|iops|sps|[gtp]flops|[kmgt]ops|[kmg]bps');

/** `Mean TTFT (ms)` and `meanTtftMs` as `mean_ttft_ms`. */
export function slug(name: string): string {
  if (/^[a-z\d]+(_[a-z\d]+){0,9}$/.test(name)) return name;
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
  const counted = OVER_SECONDS.exec(name);
  const before = name.slice(0, counted?.index);
  if (counted && !/(time|latency|duration|first|(^|_)per)_/.test(before)) return `${countUnit(counted[1] ?? '')}/s`;
  // The last word that names a quantity is the one measured: `latency_bound_throughput`, `max_throughput_ttft`.
  if (lastAt(name, RATE, RATE_WORD) <= lastAt(name.replace(/_(s|sec)$/, ''), TIME, TIME_UNIT)) return undefined;
  return rateUnit(RATE_WORD.exec(name)?.[1] ?? '');
}

/** What a slug says is measured, and in which unit. */
function quantityOf(name: string): [Kind, string] {
  if (SPEEDUP.test(name)) return ['rate', ''];
  // In `qps_at_100_ms`, what follows is a condition.
  const rate = rateIn(name.replace(/_(at|under)_.*/, ''));
  if (rate !== undefined) return ['rate', rate];
  const time = [...name.matchAll(TIME_UNIT)].at(-1)?.[1];
  if (time) return ['time', timeUnit(time)];
  const size = SIZE_UNIT.exec(name)?.[1];
  if (size && !name.endsWith('bits_per_byte')) return ['size', countUnit(size)];
  if (TIME.test(name) || /(^|_)e2e(_(p\d+|mean|avg|median|min|max))?$/.test(name)) return ['time', ''];
  const sized = /(^|_)(mem|memory|vram|rss)(_|$)/.test(name) || (FILE.test(name) && name.endsWith('size'));
  return [sized ? 'size' : 'other', ''];
}

/** `throughput_ms`, or a `latency` in tok/s. `speed` says nothing: it is given as a time as often as it is a rate. */
function conflicts(key: string, kind: Kind): boolean {
  const [time, rate] = [TIME.test(key), lastAt(key.replace(/speed/, ''), RATE, RATE_WORD) >= 0];
  if (/latency_throughput|throughput_latency/.test(key)) return true;
  if (kind === 'time') return rate && !time && !/_(at|under)_/.test(key);
  return kind === 'rate' && quantityOf(key)[0] === 'time' && time;
}

/** The direction of what is no time, rate or size. In `tokens_per_joule`, the cost is the divisor. */
function directionOfOther(key: string): Better | null {
  const [top = '', ...divisors] = key.split('_per_');
  if (/hit_(rate|ratio)/.test(key)) return 'higher';
  if (/miss_(rate|ratio)/.test(key)) return 'lower';
  if (RELATIVE.test(key) || HEADROOM.test(key) || /per_cycle/.test(key)) return null;
  if (COST.test(top) || /^[mk]?j_per_/.test(key)) return 'lower';
  return divisors.some((divisor) => /^(joule|j|watt|w|kwh|usd|dollar)s?$/.test(divisor)) ? 'higher' : null;
}

function directionOf(key: string, kind: Kind, given: string): Better | null {
  if (SPEEDUP.test(key)) return 'higher';
  if (kind === 'other') return directionOfOther(key);
  if (RELATIVE.test(key) || conflicts(key, kind) || (!given && EITHER.test(key) && !TIME.test(key))) return null;
  if (kind === 'size')
    return HEADROOM.test(key) || /mem(ory)?_total|_per_(usd|dollar|watt|joule)/.test(key) ? null : 'lower';
  if (kind === 'time') return /(^|_)(pct|percent|fraction|share)$/.test(key) && !/overhead/.test(key) ? null : 'lower';
  // Only what is counted decides: `errors_per_sec`, but not `tokens_per_sec_with_retries`.
  const counted = `${key.replace(/(_per|_with|_without|_excluding|_no)_.*/, '')}_${slug(given)}`;
  if (FAULT.test(counted) || COST.test(counted)) return RATE.test(counted) || RATE_WORD.test(counted) ? null : 'lower';
  return BAD.test(key) ? null : 'higher';
}

function deduce(name: string, given: string): NameTraits {
  const key = slug(name.slice(0, 200));
  const [named, namedUnit] = quantityOf(key);
  const unit = given || namedUnit;
  const kind = given && kindOf(given) !== 'other' ? kindOf(given) : named;
  const unmeasured = TARGET.test(key) || NOT_MEASURED.test(key) || INSTANT_OR_COUNT.test(key);
  if (!given && unmeasured && !SPEEDUP.test(key)) return { kind: 'other', unit, better: null };
  if (
    SENSOR.test(key) &&
    kind !== 'time' &&
    !(kind === 'rate' && (unit || !/speed/.test(key))) &&
    kindOf(unit) === 'other'
  )
    return { kind: 'other', unit, better: null };
  const errorBar = ERROR_BAR.test(key) && /^(time|rate)$/.test(quantityOf(key.replace(ERROR_BAR, ''))[0]);
  if (SPREAD.test(key) || errorBar) return { kind, unit, better: kind === 'time' ? 'lower' : null, info: true };
  if (kind === 'other' && DEVIATION.test(key) && !GOOD.test(key) && !/tol|allowed|count|pct|percent/.test(key))
    return { kind, unit, quality: true, better: 'lower' };
  const tail = kind !== 'size' && TAIL.test(key);
  if (kind === 'other' && (GOOD.test(key) || BAD.test(key))) {
    const clear =
      GOOD.test(key) !== BAD.test(key) && !RELATIVE.test(key.replace('_ratio', '')) && !/delta|diff/.test(key);
    return { kind, unit, tail, quality: true, better: clear ? (GOOD.test(key) ? 'higher' : 'lower') : null };
  }
  const exact = kind === 'size' && FILE.test(key) && !MEMORY.test(key);
  return { kind, unit, tail, better: directionOf(key, kind, given), ...(exact && { exact }) };
}

const known = new Map<string, NameTraits>();

/** What a name says of its metric. A stated `unit` overrules the name. */
export function traitsOf(name: string, unit = ''): NameTraits {
  const key = unit ? `${unit}\0${name}` : name;
  const cached = known.get(key);
  if (cached) return cached;
  const traits = deduce(name, unit);
  // A file repeats a few names many times. One that has ever more names must not fill the memory.
  if (known.size < 10_000) known.set(key, traits);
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
