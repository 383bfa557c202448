import { slug, TARGET, traitsOf, words } from './names.ts';

/** What a suite's `columns` can say of a column. */
export const COLUMN_ROLES = ['identity', 'setting', 'work', 'metric', 'spread', 'validity', 'ignore'] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** What is known of a suite's columns, by slug: what its `columns` states, and what the baseline was recorded with. */
export interface Roles {
  stated?: ReadonlyMap<string, ColumnRole>;
  recorded?: ReadonlyMap<string, ColumnRole>;
}

/** What a column's name alone suggests. Its cells and its place decide the rest. */
export type Hint = (typeof HINTS)[number][0];

const FAILURE_COUNT =
  /^((num|n|total|request)_)?(failed|failures|errors|errored|wrong|mismatches)(_requests|_count)?$|^((error|failure)_count|(exit|return)_?code)$/;
/** Whatever these count or flag is a run that went wrong. Alone, `inf` may be an inference. */
export const FAULT_FLAG =
  /^((outputs?|logits)_)?((has|had|is|any|found|contains|hit|num|n)_(infs?|errors?|failed|mismatch)|((has|had|is|any|found|contains|hit|num|n|cuda)_)?(ooms?|out_of_memory|nans?(_(or_)?infs?)?|non_?finite|crashed|timed_out|diverged|aborted|killed))(_(detected|found|occurred|count|error))?$|^(inf|error|mismatch)_(detected|found|occurred)$/;
export const CHECK =
  /^(is_|all_|outputs?_|results?_)?(verified|valid|correct|passed|ok|success|succeeded|allclose|finite|match(es)?)$|^(verification|validation|correctness|check)(_(ok|passed|result|status))?$|^(accuracy|numerics|parity)_(ok|passed)$/;
/** The checks that can be neither an option nor a server's reply, and so count wherever they stand. */
export const VERIFIED = /^(is_|all_|outputs?_|results?_)?verified$|^(all|outputs?|correctness)_(correct|match|passed)$/;

const AMOUNT = '(num|n|total|avg|average|mean|median|actual)_';
const OUTPUT = '(output|generated|completion)_(tokens|token_count)(_(count|total|mean|avg))?';

const READINGS =
  'util|utili[sz]ation|power(?!_(?:limit|cap))|watts|clocks?(?!_mhz)|temp(?:erature)?_[cf]|celsius|fan|rpm|queue|queued|preempt\\w*|evict\\w*|retries|occupancy|bound|bottleneck|winner|fastest|checksum|reason';
const KNOBS =
  'batch|batchsize|concurrency|parallel|parallelism|threads|workers|gpus|users|clients|streams|layers|heads|experts|beams|dim|hidden|width|height|depth|prompt|context|ctx|seqlen|sparsity|lora_rank|max_tokens|(num|n)_(prompts|predict|gen)|(inference|denoising|sampling)_steps';
const LENGTHS = 'seq|sequence|prompt|input|output|prefill|decode|gen|new|context|ctx|kv|q|model|prefix';

/** These go by the name, even where it has a metric's words in it, as `start_time` and `qps_target` do. */
const HINTS = [
  ['benchmark', /^(benchmark|bench|name|test|case|scenario|workload|(benchmark|bench|test|case)_(name|case))$/],
  ['digest', /^(output_)?digest$/],
  ['unit', /^((time|metric)_)?units?$|^better$/],
  [
    'validity',
    new RegExp(
      `${FAILURE_COUNT.source}|${CHECK.source}|${FAULT_FLAG.source}|^((run_|test_)?status|error|error_message|exception|skipped)$`,
    ),
  ],
  ['version', /(^|_)(version|ver)$|^(os|platform|driver|(gpu|cpu|device)_(name|model|type))$/],
  ['device', /^(device|gpu)(_(id|index))?$/],
  ['knob', /^(node|host|key)_(count|len|length|size|dim)$/],
  [
    'counter',
    /^(run|rep|repeat|repetition|iter|iteration|trial|sample|step|round|seed|request|req)(_(id|number|num|no|index|idx))?$/,
  ],
  [
    'instant',
    /(^|_)(timestamp|date|datetime)(_|$)|^(start|end|test)_time$|^ts$|(creat|start|finish|updat|end)ed(_at)?$/,
  ],
  ['index', /^(|id|index|idx|unnamed_0|no|nr|row|row_(id|no|num|number))$/],
  [
    'repeats',
    /^((num|n)_)?(iterations|iters|runs|reps|repeats|repetitions|trials|rounds|samples|warmups?|warmup_\w+s)$|^count$|^(latency|throughput|timing)_(reps|runs|iters|iterations)$|^(run|repeat|sample|iteration)_count$/,
  ],
  [
    'output',
    new RegExp(
      `^(${AMOUNT})?(${OUTPUT}|tokens_(generated|out|predicted))$|^(avg|average|mean|total)_output_len(gth)?$|^${AMOUNT}(gen|new|decoded)_tokens$|^(eval_count|predicted_n)$`,
    ),
  ],
  [
    'work',
    /^((num|n|total|completed)_)?requests$|^(completed|total_tokens)$|^(avg|average|mean|total)_(input|prompt)_(tokens|len|length)$/,
  ],
  ['target', /^(request|req)_rate$/],
  [
    'remark',
    /^(notes?|comments?|remarks?|description|msg|message|level|event|run_name)$|(^|_)(commit|sha|branch|command|cmd)(_|$)/,
  ],
  [
    'private',
    /(^|_)(host|hostname|node|pid|port|uuid|url|key|secret|password|auth)(_|$)|(^|_)(hf|api|access)_token$|^(text|output|response|(generated|output)_texts?)$|(job|session|trace)_id$|(log|out|output|result|tmp)_(dir|path|file)$/,
  ],
  // Read off a run, though they may be whole numbers or text, or be named as knobs are.
  [
    'gauge',
    new RegExp(
      `_(diff|error|err|pct|hits|misses|used|reason|hash)$|^(avg|average|mean|median|achieved|actual|measured|observed|effective|peak|best|optimal|active|running|waiting|pending)_|_temp(erature)?$(?<!sampling_temperature)|${words(READINGS).source}`,
    ),
  ],
  [
    'knob',
    new RegExp(
      `^(n|m|k|bs|bsz|tp|pp|dp|ep|isl|osl|rank|rate|x_value|seq|len|length|elements|bits|steps|resolution|top_?[kp]|(msg|message|payload)_(bytes|size_\\w+))$|(^|_)(${KNOBS})$|(^|_)(?<!(cache|heap|output|result|pool)_)size$|(^|_)(${LENGTHS})_(len|length|tokens)(_(range|min|max))?$|(^|_)(${LENGTHS}|len|length)_range$`,
    ),
  ],
  // `num_blocks` may be set, and `num_waits` is measured.
  ['count', /^(n|num|max)_|_size$/],
  [
    'choice',
    /^(model(_(name|id|path))?|precision|quant|quantization|backend|engine|framework|provider|phase|stage|op|operation|operator|kernel|shape|layout|variant|method|impl|implementation|algo|algorithm|mode|dataset|(compute|data)_type)$|(^|_)(model|dtype|impl|implementation|quantization)$/,
  ],
  ['label', /^(label|category|config|configuration)$/],
] as const;

const WEAK = new Set(['remark', 'private', 'gauge', 'knob', 'count', 'choice', 'label']);

/** `key` is a slug. A weak hint gives way to a metric's name: `host_overhead_us` is no host, and `max_latency` no count. */
export function hintOf(key: string): Hint | undefined {
  const hint = HINTS.find(([, pattern]) => pattern.test(key))?.[0];
  if (hint && !WEAK.has(hint)) return hint;
  if (/^(msg|message|payload)_/.test(key) && hint === 'knob') return hint;
  if (TARGET.test(key)) return 'target';
  const { better, info, unit } = traitsOf(key);
  const measured = hint === 'remark' || hint === 'private' ? unit || /latency|throughput/.test(key) : better || info;
  return measured ? undefined : hint;
}

export const singular = (key: string): string =>
  key
    .replace(/_(levels|list|vals|values)$/, () => (key.startsWith('x_') ? '_value' : ''))
    .replace(/ies$/, 'y')
    .replace(/(?<=ch)es$|s$/, '');

/** Whether a name says how a run was set up, so that another value makes it another experiment. */
export function isSettingName(key: string): boolean {
  return /^(knob|choice|target)$/.test(hintOf(key) ?? '') && key !== 'rank';
}

/** `columns: { experts: identity }`, on one line, to paste into a suite. */
export function describeRoles(roles: Record<string, ColumnRole>): string {
  const pairs = Object.entries(roles).map(([name, role]) => `${slug(name)}: ${role}`);
  return `columns: { ${pairs.join(', ')} }`;
}

/** The name of a figure that says nothing of what is measured. */
export const STATISTIC = /^(value|result|avg|average|mean|median|min|max|std|stddev|p\d+(_\d+)?)$/;

/** The labels of rows that sum up others: surely, and perhaps. */
export const TOTAL = /^(grand_|sub_?)?totals?$|^(overall|average|avg|geo_?mean|geometric_mean)$/;
export const SUMMARY = /^(count|sum|mean|median|std|std_?dev|stdev|var|min|max|p\d+|\d+%)$/;

export const SPREAD_LABEL = /^(std|std[_ ]?dev|stdev|stderr|variance)$/i;

export function isSummaryLabel(label: string): boolean {
  return TOTAL.test(slug(label)) || SUMMARY.test(slug(label));
}

const DEVICE = words('cpu|cuda|gpu|mig|mps|metal|rocm|hip|vulkan|xpu|npu|tpu|hpu');

/** `cuda` for `cuda:1`; empty for a bare index. Which card of a machine a job is given changes nothing. */
export function deviceKind(device: string): string {
  const text = device.trim().toLowerCase();
  return DEVICE.exec(text.replace(/[^a-z]+/g, '_'))?.[1] ?? text.replace(/^[-\d, ]+$|:\d+$/, '');
}

/** Another backend, or another kind of device, is another experiment, wherever the result names it. */
export const CONDITION = /(?:^|\.)((?:\w+_)?backend|device(?!_name))(?:[._](?:type|name))?$/i;

/** The setting that a field gives whose name matches `CONDITION`. */
export function toSetting(field: string, value: string): [name: string, value: string] {
  const name = CONDITION.exec(field)?.[1]?.toLowerCase() ?? field;
  return [name, name === 'device' ? deviceKind(value) : value];
}
