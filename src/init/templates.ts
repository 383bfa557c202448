import type { ParsedBenchmark } from '../formats/assemble.ts';
import { COLUMN_ROLES } from '../model/roles.ts';
import { clip, listSome, oneLine } from '../model/text.ts';
import type { SuggestedBuild } from './build.ts';
import type { Engine, Recipe } from './engines.ts';
import type { PytestSuite } from './pytest.ts';

/** A text as a YAML scalar on one line, which is valid inside a flow collection too. */
function scalar(text: string): string {
  if (/^[a-z_][\w./-]*$/i.test(text) && !/^(true|false|null|yes|no|on|off)$/i.test(text)) return text;
  return oneLine(text) === text ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

function comment(text: string): string {
  return `# ${clip(oneLine(text), 400)}`;
}

function indent(lines: string[], spaces: number): string {
  return lines.map((line) => ' '.repeat(spaces) + line).join('\n');
}

const ACTION = 'org/perf-regression@v1 # zizmor: ignore[unpinned-uses]';

/** With the longest server start and launch, it leaves a quarter of an hour of the job's 120 minutes to the Build step. */
const BUDGET =
  '# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.\nbudget: 1h';

/** What comes between the checkout and the action: a build, or advice. */
export type Preparation = Recipe | { build: string[]; fullClone?: undefined } | { advice: string };

export function workflowText(branch: string, before: Preparation): string {
  const serves = 'serve' in before;
  const steps =
    'build' in before
      ? [
          ...(before.fullClone ? ['    fetch-depth: 0'] : []),
          '- name: Build',
          "  # The same as the config's `build`, which builds the base.",
          '  run: |',
          ...before.build.map((line) => `    ${line}`),
        ]
      : [comment(before.advice)];
  return `name: Performance

on:
  push:
    branches: [${scalar(branch.replace(/[+!]/g, '\\$&'))}]
  pull_request:
    # A label can accept a slowdown, so label events run the gate too.
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

# A push cancels its PR's older run. Any other run has a group of its own, so a label never cancels a measurement,
# and every commit on the baseline branch is recorded.
concurrency:
  group: perf-\${{ !github.event.label && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # Finds out whether there is anything to launch, so that a label which changes nothing costs no GPU and no build.
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 120 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # to read the commit's results so far
      pull-requests: read # to list the changed files
    outputs:
      needed: \${{ steps.plan.outputs.needed }}
    steps:
      - id: plan
        uses: ${ACTION}
        with:
          mode: plan

  measure:
    needs: plan
    if: \${{ needs.plan.outputs.needed == 'true' }}
    # The machine with your accelerator, such as [self-hosted, linux].
    # It runs a PR's code, so require approval for workflows from forks.
    runs-on: ${serves ? '[self-hosted, linux]' : 'ubuntu-latest'}
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: read # to list the changed files
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
${indent(steps, 6)}
      # The tag follows each 1.x release. Where your policy asks for it, name a release's commit instead.
      - uses: ${ACTION}
        with:
          mode: measure

  # Make this the required check. A skipped job would satisfy one, so it runs whatever became of the others.
  report:
    needs: measure
    if: \${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: ${ACTION}
        with:
          mode: report
`;
}

/** A suite's `columns`, with the roles that were guessed. Text that told no two rows apart has none. */
export function columnsBlock(benchmarks: ParsedBenchmark[]): string[] {
  const identity = new Set(benchmarks.flatMap(({ params }) => Object.keys(params)));
  const shown = new Set(benchmarks.flatMap(({ metrics }) => metrics.map(({ metric }) => metric)));
  const guessed = [...new Set(benchmarks.map(({ columns }) => columns))].flatMap((one) => Object.entries(one ?? {}));
  const lines = [...new Map(guessed)].flatMap(([name, use]) => {
    const role = use === 'swept' ? identity.has(name) && 'identity' : !(use === 'ignore' && shown.has(name)) && use;
    return role ? `  ${scalar(name)}: ${role}` : [];
  });
  return lines.length > 0 ? [`columns: # ${COLUMN_ROLES.join(', ')}`, ...lines] : [];
}

interface FirstSuite {
  columns: string[];
  run: string | undefined;
  /** The sample's path, and whether the suite reads that file. */
  results: string;
  readsSample: boolean;
  /** A command that writes the sample's format. */
  suggestion: string | undefined;
  build?: SuggestedBuild | undefined;
}

export interface Undirected {
  benchmark?: string;
  metric: string;
}

function buildBlock(build: SuggestedBuild | undefined): string[] {
  const block = ['build: |', ...(build?.lines ?? ['COMMAND']).map((line) => `  ${line}`)];
  if (build?.certain) return ['# Builds the base commit, so that a suspect is measured beside it.', ...block];
  return [
    '# Measures a suspect beside the base commit.',
    'pairing: auto',
    '# If the benchmark needs a build or an install, give it here, and as a step of the workflow.',
    ...block.map(comment),
  ];
}

export function configText(
  { run, results, readsSample, suggestion, columns, build }: FirstSuite,
  gated: string[],
  undirected: Undirected[],
): string {
  const suite = [
    ...(run ? [`run: ${scalar(run)}`] : []),
    ...(readsSample
      ? [`results: ${scalar(results)}`]
      : [
          '# If the command writes its results to this file, and neither prints them nor uses $PERF_OUTPUT:',
          comment(`results: ${scalar(results)}`),
        ]),
    ...(run
      ? ['# Each combination is a case, and reaches the command as $MATRIX_BATCH.', '# matrix: { batch: [1, 8] }']
      : [
          '# A suite that is launched can measure a suspect again. For that, replace `results` with:',
          comment(`run: ${suggestion ?? 'COMMAND > "$PERF_OUTPUT"'}`),
        ]),
    ...columns,
  ];
  const rules = undirected.slice(0, 20).map((selector) => {
    const fields = Object.entries(selector).map(([key, name]) => `${key}: ${scalar(name)}`);
    return comment(`  - { ${fields.join(', ')}, better: higher }`);
  });
  return [
    comment(`Gated: ${listSome(gated, 8) || 'nothing, until a rule gives a metric its direction'}.`),
    'threshold: 5%',
    BUDGET,
    '',
    ...buildBlock(build),
    '',
    'suites:',
    '  bench:',
    ...suite.map((line) => `    ${line}`),
    '',
    ...(rules.length > 0
      ? [
          '# These are shown and not gated until you say which way is better, `lower` or `higher`.',
          '# rules:',
          ...rules,
        ]
      : ['# rules:', comment(`  - { metric: ${scalar(gated[0] ?? '*')}, threshold: 10% }`)]),
    '',
  ].join('\n');
}

export function pytestConfigText({ build, run }: PytestSuite): string {
  return `threshold: 5%
${BUDGET}

# Builds the base commit, so that a suspect is measured beside it.
build: |
${indent(build, 2)}

suites:
  tests:
    # The file $PERF_BENCHMARKS lists the tests that a launch needs, and is empty when it needs all.
    # Choose tests with -m, -k or -o testpaths=FOLDER. A folder that is given as an argument always runs whole.
    run: ${scalar(run)}
`;
}

export function serverConfigText(engine: Engine, recipe: Recipe, model: string): string {
  const { concurrency, prompt, output, facts, profile } = engine;
  return `threshold: 5%
${BUDGET}

${['Builds the base commit, so that a suspect is measured beside it.', ...recipe.about].map(comment).join('\n')}
build: |
${indent(recipe.build, 2)}

# A report names what differs in this list between main and a PR.
environment: >-
  ${recipe.environment}

suites:
  serving:
    # One start of the server serves all of a model's cases.
    matrix:
      model: [${scalar(model)}]
      concurrency: [${concurrency.join(', ')}]
    server:
      run: |
${indent(recipe.serve.split('\n'), 8)}
      ready: http://127.0.0.1:$PERF_PORT/health
    # The prefix cache is off, so that no launch gains from an earlier one.
    client:
${indent([`prompt: ${prompt}`, `output: ${output}`, ...(recipe.body ? [`body: ${recipe.body}`] : [])], 6)}
    # The first requests compile kernels and fill caches.
    warmup: 1
    # Read from the server's log, and shown where they differ.
    facts:
${indent(
  Object.entries(facts).map(([name, pattern]) => `${name}: ${scalar(pattern)}`),
  6,
)}
${profile ? `    # The worst confirmed slowdown is profiled on both sides.\n    profile: ${profile}\n    # Every run counts the launches, syncs and copies of a step, and shows a rise.\n    counts: true\n` : ''}`;
}
