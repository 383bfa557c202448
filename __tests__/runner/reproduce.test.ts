import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { selects } from '../../src/model/selector.ts';
import { cliLine, commandLine, placeOf } from '../../src/runner/reproduce.ts';
import { textHider } from '../../src/runner/secrets/text.ts';
import { secretsIn } from '../../src/runner/secrets/variables.ts';
import { CLEAN_ENV, project, ROOT } from '../support/cli.ts';
import { CONFIG, expectEnd, story } from '../support/github/story.ts';
import { SERVER, survivors } from '../support/launches.ts';

const HOSTILE = `it's\t"$(touch pwned)" !! \`x\``;

/** Types the text into an interactive shell, and then asks the shell what became of it. */
function paste(text, cwd, { shell = 'bash', env } = {}) {
  const input = `${text}\necho "exit $? in $PWD with [$PERF_OUTPUT]"\n`;
  const flags = shell === 'bash' ? ['--norc', '--noediting', '-i'] : [];
  const options = { cwd, input, env: { ...CLEAN_ENV, HISTFILE: '', ...env }, encoding: 'utf8', detached: true };
  const { stdout, stderr } = spawnSync(shell, flags, options);
  const [, printed, code] = /^(.*)exit (\d+) in .*\n$/s.exec(stdout) ?? [];
  expect(stdout, stderr).toContain(`in ${cwd} with []`);
  return { printed, code: Number(code), stderr };
}

function lineFor(suite, top = {}) {
  const config = parseConfig({ path: 'perf.yml', text: JSON.stringify({ ...top, suites: { one: suite } }) }, {});
  const [one] = config.suites;
  return commandLine(
    { suite: one, params: one.cells[0] },
    { folder: '', build: config.build },
    textHider(secretsIn({}, config)),
  );
}

test.each(['bash', 'sh'])('in %s, a script gets every variable of a launch, as it was', (shell) => {
  const p = project({
    'bench.sh': `#!/bin/sh -eu
: "$PERF_SEED $PERF_PORT $PERF_ID $PERF_COMMIT"
test -z "$(ls "$PERF_OUTPUT_DIR")"
cd /
printf '%s|' "$MATRIX_NAME" "$EOS_TOKEN" "$HF_TOKEN" > "$PERF_OUTPUT"`,
  });
  const env = { EOS_TOKEN: '<|im_end|>', HF_TOKEN: 'from-the-config' };
  const line = lineFor({ run: "./bench.sh # it's a comment", matrix: { name: HOSTILE }, env });
  const { printed, code } = paste(line, p.dir, { shell, env: { HF_TOKEN: 'mine' } });
  expect([code, printed]).toEqual([0, `${HOSTILE}|<|im_end|>|mine|`]);
});

test.each([
  ['echo run', 0, 'build setup each run teardown'],
  ['exit 3', 3, 'build setup each teardown'],
])('the build and the hooks come around `%s`', (run, code, order) => {
  const hooks = { setup: 'echo setup', 'before-each': 'echo each', teardown: "echo 'teardown'" };
  const pasted = paste(lineFor({ run, ...hooks }, { build: 'cd /\necho build' }), project().dir);
  expect([pasted.code, pasted.printed.trim().replaceAll('\n', ' ')]).toEqual([code, order]);
});

test.each([
  ['the workspace', ['w/.git'], 'w', 'a/b'],
  ['a checkout with `path`', ['w/a/.git'], 'w', 'b'],
  ['a submodule', ['w/.git', 'w/a/.git'], 'w', 'a/b'],
  ['a checkout without git', [], 'w', 'a/b'],
  ['the CLI', ['w/.git'], 'elsewhere', 'a/b'],
])('the working directory starts at the root of the clone: %s', (_, marks, workspace, folder) => {
  const p = project(Object.fromEntries(marks.map((mark) => [mark, ''])));
  expect(placeOf({}, p.path('w/a/b'), { GITHUB_WORKSPACE: p.path(workspace) }).folder).toBe(folder);
});

story("the comment's lines work in a clean clone, for a script and for a server", async ({ hub }) => {
  const suites = {
    script: { run: './built.sh', matrix: { name: HOSTILE } },
    serving: { server: SERVER, matrix: { output: [2, 3] }, client: { requests: 1 } },
  };
  const files = {
    [CONFIG]: {
      build: 'cp bench.sh built.sh',
      pairing: 'never',
      suites,
      rules: [
        { suite: 'script', max: '1ms' },
        { where: { output: 3 }, metric: 'mean_e2el_ms', max: '1us' },
      ],
    },
    'my engine/bench.sh': `#!/bin/sh\nprintf %s "$MATRIX_NAME" > name\necho '{"ttft_ms": 7}' > "$PERF_OUTPUT"\n`,
  };
  // The job's own build is an earlier step of its workflow.
  const pull = hub.openPull({ ...files, 'my engine/built.sh': files['my engine/bench.sh'] });
  const job = expectEnd(await pull.trigger().job({ 'working-directory': 'my engine' }), 'regressed');
  const commands = job.report.rows.flatMap(({ command }) => command ?? []);
  expect(commands).toHaveLength(2);
  expect(commands).toContain(/Reproduce:\s+(`{3,})\n(.*?)\n\1/s.exec(pull.comment)[2]);

  const cli = `#!/bin/sh\nexec "${process.execPath}" "${ROOT}/dist/cli.js" "$@"\n`;
  const clone = project({ ...files, '.git/HEAD': '', 'bin/perf-regression': cli });
  const env = { PATH: `${clone.path('bin')}:${CLEAN_ENV.PATH}` };
  const [script, serving] = commands.sort((a, b) => a.includes('--only') - b.includes('--only'));
  expect(paste(script, clone.dir)).toMatchObject({ code: 0, printed: '{"ttft_ms": 7}\n' });
  expect(clone.read('my engine/name')).toBe(HOSTILE);
  expect(paste(serving, clone.dir, { env })).toMatchObject({
    code: 1,
    printed: expect.stringContaining('mean_e2el_ms'),
  });
  expect(new Set(clone.read('my engine/requests').match(/(?<="max_tokens":)[23]/g))).toEqual(new Set(['3']));
  expect(survivors(clone.read('my engine/pids').trim().split('\n'))).toEqual([]);
});

test.for(['a*', 'a?', '*', 'a\\*', 'a\\b', 'a[*]'])('`--only` selects the value %s and no other', (value) => {
  const line = cliLine('run', { suite: 's', params: { layers: value } }, { folder: '' });
  const { where } = JSON.parse(/'(.*)'/.exec(line)[1]);
  const values = ['a*', 'a?', '*', 'a\\*', 'a\\b', 'a[*]', 'ab', 'a[b]'];
  const selector = { where: { layers: [where.layers] } };
  expect(values.filter((layers) => selects(selector, { suite: 's', params: { layers } }, 'pr'))).toEqual([value]);
});
