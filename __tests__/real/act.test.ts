import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { act } from '../support/github/act.ts';
import { CONFIG, engine, story, times } from '../support/github/story.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

async function expectAct(hub, run, workflow, code) {
  const result = await act(hub, run, workflow);
  expect(result.code, result.log).toBe(code);
  return result.log;
}

story('under act, llama-bench on a model with 16 times the layers is reported as slower', async ({ hub }) => {
  const [config, layers, model, example] = ['perf-regression.yml', 'layers', 'tiny-model.mjs', 'workflow.yml'].map(
    (name) => `examples/llama-cpp-cpu/${name}`,
  );
  const workflow = read(example).replace('    steps:\n', '$&      - run: node --version\n');

  const files = Object.fromEntries([config, layers, model].map((path) => [path, read(path)]));
  const log = await expectAct(hub, hub.push(files), workflow, 0);
  expect(log).toMatch(/\| v24\./);
  expect(log).toContain('verdict=not-compared');

  const pull = hub.openPull({ [layers]: '32\n' });
  expect(await expectAct(hub, pull.trigger('opened'), workflow, 1)).toContain('verdict=regressed');
  expect(pull.comment).toMatch(/pp64.*[%×] slower/);
  expect(pull.comment).toMatch(/tg32.*[%×] slower/);
});

story('under act, the sharded example posts one comment, and a label turns it green', async ({ hub }) => {
  // Both pools are this machine, so each is told its name. `uses: ./` needs a checkout, also in the reporting job.
  const workflow = read('examples/sharded/workflow.yml')
    .replace(/( +)mode: measure\n/, (line, indent) => `${line}${indent}hardware: \${{ matrix.gpu }}\n`)
    .replace(/steps:\n(?= +- uses: org)/, '$&      - uses: actions/checkout@v6\n');
  await expectAct(hub, hub.push(engine({ a: 10, b: 20, c: 30, d: 40, e: 50 })), workflow, 0);

  const pull = hub.openPull(times({ c: 45 }));
  expect(await expectAct(hub, pull.trigger('opened'), workflow, 1)).toContain('regressions=2');
  expect(pull.comment).toContain('h100');
  expect(pull.comment).toContain('a100');

  const log = await expectAct(hub, pull.label('perf-accepted'), workflow, 0);
  expect(log).toContain('verdict=accepted');
  expect(log).not.toContain('[perf/measure');
  expect(pull.comment).toContain('maintainer');
});

story('under act, the on-demand example queues a GPU job only when there is something to launch', async ({ hub }) => {
  const workflow = read('examples/on-demand/workflow.yml');
  const python = `#!/bin/sh\necho "{\\"ttft_ms\\": $(cat "src/$MATRIX_MODEL")}" > "$PERF_OUTPUT"\n`;
  const config = read('examples/on-demand/perf-regression.yml').replaceAll('python bench', 'bin/python bench');
  const files = { [CONFIG]: config, 'bin/python': python, 'src/llama-8b': '40', 'src/llama-70b': '300' };
  await expectAct(hub, hub.push(files), workflow, 0);

  const pull = hub.openPull({ 'README.md': 'Typo' });
  const docs = await expectAct(hub, pull.trigger('opened'), workflow, 0);
  expect(docs).toContain('needed=false');
  expect(docs).not.toContain('[perf/measure');
  expect(pull.comment).toContain('Not needed');

  expect(await expectAct(hub, pull.push({ 'src/llama-70b': '600' }), workflow, 0)).toContain('verdict=passed');
  expect(await expectAct(hub, pull.label('perf-full'), workflow, 1)).toContain('verdict=regressed');
  expect(await expectAct(hub, pull.unlabel('perf-full'), workflow, 1)).not.toContain('[perf/measure');
});
