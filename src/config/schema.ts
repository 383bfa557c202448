import * as z from 'zod';
import { compile, patternProblem } from '../formats/patterns.ts';
import { FORMAT_NAMES } from '../formats/table.ts';
import { messageOf } from '../model/errors.ts';
import { LEVELS, ROLES } from '../model/report.ts';
import { COLUMN_ROLES } from '../model/roles.ts';
import { conversion, DEFAULT_THRESHOLD, type Quantity } from '../model/units.ts';
import { client, clientProblem } from './client.ts';
import { isProfiledEngine, PAIRING_MODES } from './config.ts';
import { formerNameProblem, formerNames } from './former.ts';
import { matrix } from './matrix.ts';
import {
  duration,
  flag,
  fraction,
  listOf,
  mapping,
  oneOf,
  quantity,
  readSwitch,
  scalar,
  share,
  strict,
  text,
  threshold,
  typed,
  whole,
} from './values.ts';

const globs = listOf(text).refine((list) => list.length > 0, 'an empty list matches nothing');

const caseSelector = {
  suite: globs.optional().describe('Globs over suite names.'),
  where: mapping(globs).optional().describe('Parameter names, each with the values or globs that it may have.'),
  hardware: globs.optional().describe('Globs over the hardware key.'),
  on: oneOf(ROLES).optional().describe('Only on a PR, or only on a baseline branch.'),
};

const selector = {
  metric: globs.optional().describe('Globs over metric names.'),
  benchmark: globs.optional().describe('Globs over benchmark names.'),
  ...caseSelector,
};

export const only = listOf(strict(caseSelector));

function exceeds(a: Quantity | undefined, b: Quantity | undefined): boolean {
  return !!a && !!b && a.value * (conversion(a.unit, b.unit) ?? Number.NaN) > b.value;
}

const effects = {
  threshold: threshold.optional().describe('Replaces the top-level threshold.'),
  'min-change': quantity.optional().describe('A smaller absolute change is no change, as in `2us`.'),
  level: oneOf(LEVELS)
    .optional()
    .describe('What a regression does. Default: `fail` on a PR, `warn` on a baseline branch.'),
  better: oneOf(['lower', 'higher']).optional().describe('The direction, where the name or format gives none.'),
  min: quantity.optional().describe('The lowest value allowed. Needs no baseline.'),
  max: quantity.optional().describe('The highest value allowed, as in `30s`. Needs no baseline.'),
  'max-cv': fraction
    .optional()
    .describe("The highest coefficient of variation over the launches, else one launch's samples. Needs three."),
  accept: flag.optional().describe('With `false`, the label does not waive these rows.'),
};

export const rules = listOf(
  strict({ ...selector, ...effects }).refine(({ min, max }) => !exceeds(min, max), {
    path: ['min'],
    error: 'it is over `max`, so no value could pass',
  }),
);

const server = strict({
  run: text.describe('The command that serves. It stays in the foreground.'),
  ready: typed('an http:// or https:// URL', (url) => (/^https?:\/\/\S+$/.test(url) ? url : undefined)).describe(
    'A URL that answers 2xx once the server can serve. `$PERF_PORT` stands for the port.',
  ),
  stop: text.optional().describe('A command that stops what a signal cannot, such as a container.'),
  timeout: duration.prefault('15m').describe('The longest start-up.'),
});

const pattern = z.string({ error: 'expected a regular expression' }).superRefine((source, context) => {
  const problem = patternProblem(source);
  if (problem) context.addIssue(problem);
});

const factPattern = z.string({ error: 'expected a regular expression' }).superRefine((source, context) => {
  try {
    compile(source);
  } catch (error) {
    context.addIssue(`is not a regular expression (${messageOf(error)})`);
  }
});

const profile = text.transform((value) =>
  isProfiledEngine(value.trim().toLowerCase()) ? value.trim().toLowerCase() : value,
);

const variable = scalar
  .transform(String)
  .refine(
    (value) => !/^\$\{\{ *(secrets|env|vars|github|matrix|inputs)\..*\}\}$/.test(value),
    'GitHub evaluates no expressions in this file. Set the variable in the `env` of the workflow step',
  );

export const suiteFields = {
  run: text.optional().describe('The benchmark command.'),
  matrix: matrix.optional().describe('Axes and their values, with `include` and `exclude` as in a workflow.'),
  was: formerNames.optional().describe('What the suite or its cases were called, so that they keep their history.'),
  results: globs.optional().describe('Globs of result files. With no `run`, the files are only read.'),
  warmup: whole(0, 1000).prefault(0).describe('Launches thrown away.'),
  repeats: whole(1, 1000)
    .prefault(1)
    .describe('Launches kept. A case that looks slower gets more, and so does main while it learns the noise.'),
  timeout: duration.prefault('30m').describe('For one launch, or one hook.'),
  settings: mapping(scalar).prefault({}).describe("Values that must equal the baseline's."),
  format: oneOf(FORMAT_NAMES).optional().describe('Forces a result format. Default: detected from content.'),
  patterns: mapping(pattern).optional().describe('Metric names, each with a regular expression over a log.'),
  columns: mapping(oneOf(COLUMN_ROLES))
    .optional()
    .describe('Column names, each with its role. `read` prints the ones that it guesses.'),
  sizes: mapping(text).optional().describe('Metric names, each with the file or folder whose size it is.'),
  env: mapping(variable).prefault({}).describe("Variables for the suite's commands."),
  'host-bound': flag.prefault(false).describe('Adds the CPU to the hardware key.'),
  paths: globs.optional().describe("On a PR, runs only if a changed file matches. Globs as in a workflow's `paths`."),
  labels: globs.optional().describe('On a PR, runs only if it has one of these labels.'),
  setup: text.optional().describe('A command run before the suite.'),
  'before-each': text.optional().describe('A command run before every launch.'),
  teardown: text.optional().describe('A command run after the suite, however it ended.'),
  facts: mapping(factPattern)
    .optional()
    .describe("Names, each with a regular expression over the server's or the launch's log."),
  profile: profile
    .optional()
    .describe('A command that writes profiles into `$PERF_PROFILE_DIR`. With `client`: `vllm` or `sglang`.'),
  counts: flag
    .optional()
    .describe('Every run takes the `profile`, and records its launches, syncs and copies under `(profile)`.'),
  server: server.optional().describe('A server that the launches measure.'),
  client: z
    .preprocess((value) => (value === null || value === true ? {} : value), client)
    .optional()
    .describe('The built-in load generator, in place of `run`. An axis can set its fields.'),
};

export const suite = strict(suiteFields, [
  [
    [...Object.keys(effects), 'rules'],
    'Use a rule at the top level, as in `rules: [{ suite: NAME, threshold: 10% }]`.',
  ],
]).superRefine((fields, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  const launched = fields.run ?? fields.client;
  const cells = fields.matrix?.cells ?? [];
  if (fields.run && fields.client) refuse('`client` takes the place of `run`. Keep one of them', 'client');
  if (fields.client && !fields.client.url && !fields.server) refuse('needs a `server`, or a `url`', 'client');
  const problem = fields.client && clientProblem(fields.client, cells);
  if (problem) refuse(problem, 'client');
  if (isProfiledEngine(fields.profile) && !fields.client) {
    refuse('needs the built-in `client`. With `run`, give a command that writes into `$PERF_PROFILE_DIR`', 'profile');
  }
  if (fields.counts && !fields.profile) refuse('needs a `profile` to count in', 'counts');
  for (const was of fields.was ?? []) {
    const [message, ...path] = formerNameProblem(was, cells) ?? [];
    if (message) refuse(message, 'was', ...path);
  }
  if (launched) return;
  if (!fields.results && !fields.sizes) refuse('nothing to measure. Give `run`, `client`, `results` or `sizes`');
  else if (fields.server) refuse('nothing measures this server. Add `run` or `client`', 'server');
  else if (cells.length > 1) {
    refuse('with no `run`, every case would read the same files. Add `run`, or make a suite for each', 'matrix');
  }
});

const commit = typed('a commit of at least 7 hex digits', (value) =>
  /^[0-9a-f]{7,64}$/i.test(value) ? value.toLowerCase() : undefined,
);

export const pairing = oneOf(PAIRING_MODES);

/** One line for a shell. `true` asks for Slurm's defaults, and `false` for no allocation. */
const sallocArguments = listOf(text)
  .transform((parts) => parts.join(' ').replace(/(^|\s)#.*|\\?\n/g, ' '))
  .transform((line) => (/^false$/i.test(line) ? undefined : line.trim().replace(/^(salloc|true)\b\s*/i, '')))
  .refine((line) => !line || /^[-$"]/.test(line), 'expected options for `salloc`, such as --nodes=1 --gpus=4')
  .refine(
    (line) => !/(^|\s)(--no-shell|--cluster|-M)/.test(line ?? ''),
    'leave out `--no-shell` and `--clusters`. To choose a cluster, set SLURM_CLUSTERS',
  );

const fileFields = {
  threshold: threshold
    .prefault(`${DEFAULT_THRESHOLD.amount}${DEFAULT_THRESHOLD.unit}`)
    .describe('How much worse is a regression: `5%` or `2x`.'),
  suites: mapping(suite).prefault({}).describe('The benchmarks, by name.'),
  rules: rules.prefault([]).describe('Every match applies, and a later rule wins field by field.'),
  'min-compared': share.optional().describe('Fail when fewer rows were compared: a count, or a share such as `80%`.'),
  budget: duration.optional().describe('No launch starts after this time.'),
  build: text.optional().describe('The command that builds a checkout, run in its folder. Turns on pairing.'),
  share: listOf(
    text.refine(
      (path) => /[^./\s]/.test(path) && !/^[/~$]/.test(path),
      'expected a path within the repository, such as `models`. What lies outside it is seen by every build',
    ),
  )
    .prefault([])
    .describe("Untracked paths or globs that another commit's `build` may read and write."),
  environment: text
    .optional()
    .describe('A command that prints `name=value` or `name==version` lines, such as `pip freeze`.'),
  pairing: pairing
    .optional()
    .describe(
      'Which cases are launched beside the base commit. `auto`: those that the history cannot clear. Default: `auto` with `build`, else `never`.',
    ),
  bisect: duration.optional().describe("On a baseline branch, search a confirmed slowdown's commits for this long."),
  'max-pairs': whole(2, 500).optional().describe('The most pairs for one case. Default: 30.'),
  slurm: sallocArguments
    .optional()
    .describe('Arguments for `salloc`. The run takes one allocation, which every `srun` in its commands joins.'),
  'queue-timeout': duration.prefault('1h').describe('The longest wait for the allocation of `slurm`.'),
  'probe-prefix': text.optional().describe('Put before hardware probes when the benchmark runs elsewhere: `ssh gpu`.'),
  'lock-clocks': typed('true, false or a clock in MHz', (value) =>
    /^[1-9]\d{1,4}( ?MHz)?$/i.test(value) ? Number.parseInt(value, 10) : readSwitch(value),
  )
    .prefault(false)
    .describe("Locks the graphics clock of this job's devices: `true`, or MHz."),
  health: strict({
    allow: listOf(oneOf(['throttling', 'sharing']))
      .prefault([])
      .describe('Conditions that are normal on this machine.'),
    retries: whole(0, 10).prefault(2).describe('Further launches after an unhealthy one.'),
    wait: duration.prefault('1m').describe('The longest wait for other processes to leave the devices.'),
  })
    .prefault({})
    .describe('When a launch counts as spoiled by the machine.'),
  history: strict({
    ignore: listOf(typed('a commit of at least 7 hex digits, or the id of a workflow run', readRunName))
      .prefault([])
      .describe('Commits or workflow run ids whose values are left out.'),
    restart: listOf(
      z.preprocess(
        (value) => (typeof value === 'object' ? value : { commit: value }),
        strict({ commit: commit.describe('The first commit that counts.'), ...selector }),
      ),
    )
      .prefault([])
      .describe('Leaves out what the selected series measured before a commit.'),
  })
    .prefault({})
    .describe('Corrections to the stored history. They apply when it is read, and delete nothing.'),
};

export const file = strict(fileFields, [
  [Object.keys(suiteFields), 'It belongs in a suite, under `suites: { NAME: … }`.'],
  [Object.keys(effects), 'It belongs in an item of `rules`.'],
  [
    ['only', 'fail-on', 'comment', 'name', 'baseline-branches', 'hardware', 'devices', 'accept-label'],
    'It is an input of the action, under `with`.',
  ],
]);

function readRunName(value: string): string | undefined {
  return /^([0-9a-f]{7,64}|\d+)$/i.test(value) ? value.toLowerCase() : undefined;
}
