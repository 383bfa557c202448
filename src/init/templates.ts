import { clip, listSome, oneLine } from '../model/text.ts';

/** A text as a YAML scalar on one line, which is valid inside a flow collection too. */
function scalar(text: string): string {
  if (/^[a-z_][\w./-]*$/i.test(text) && !/^(true|false|null|yes|no|on|off)$/i.test(text)) return text;
  return oneLine(text) === text ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

function comment(text: string): string {
  return `# ${clip(oneLine(text), 400)}`;
}

/** `unwritten` is the result file that nothing writes yet. */
export function workflowText(branch: string, unwritten: string | undefined): string {
  const step = unwritten
    ? `Write ${unwritten} here, or give the suite in the config a \`run\`.`
    : 'Install and build here.';
  // No `concurrency`: any label event would cancel a run that is measuring, or replace one that is waiting.
  return `name: Performance

on:
  push:
    branches: [${scalar(branch.replace(/[+!]/g, '\\$&'))}]
  pull_request:
    # A label can accept a slowdown, so label events run the gate too.
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  perf:
    # The machine with your accelerator, such as [self-hosted, linux].
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      ${comment(step)}
      - uses: org/perf-regression@v1
`;
}

interface FirstSuite {
  run: string | undefined;
  /** The sample's path, and whether the suite reads that file. */
  results: string;
  readsSample: boolean;
  /** A command that writes the sample's format. */
  suggestion: string | undefined;
}

export interface Undirected {
  benchmark?: string;
  metric: string;
}

export function configText(
  { run, results, readsSample, suggestion }: FirstSuite,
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
  ];
  const rules = undirected.slice(0, 20).map((selector) => {
    const fields = Object.entries(selector).map(([key, name]) => `${key}: ${scalar(name)}`);
    return comment(`  - { ${fields.join(', ')}, better: higher }`);
  });
  return [
    comment(`Gated: ${listSome(gated, 8) || 'nothing, until a rule gives a metric its direction'}.`),
    'threshold: 5%',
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
