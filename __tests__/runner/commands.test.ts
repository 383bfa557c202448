import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commandEnv } from '../../src/runner/environment.ts';
import { eventually, failureOf, RESULT, rowsOf, survivors, valuesOf, withSuites } from '../support/launches.ts';

const HOSTILE = `a b'"; touch pwned; $(touch pwned) \`touch pwned\``;
const linux = process.platform === 'linux';

describe('the environment', () => {
  test('has the parameters as they were written, and none of them runs', async () => {
    const p = withSuites({
      one: {
        matrix: { 'prompt-len': [HOSTILE] },
        env: { MODE: 'fast' },
        run: `printf '%s\\n' "$MATRIX_PROMPT_LEN" "$MODE" > seen; ${RESULT}`,
      },
    });
    await p.measure();
    expect(p.lines('seen')).toEqual([HOSTILE, 'fast']);
    expect(readdirSync(p.dir)).not.toContain('pwned');
  });

  test("lacks the job's credentials and command files", () => {
    const token = 'ghs_0123456789abcdefghij';
    const kept = { PATH: '/bin', RUNNER_TRACKING_ID: 'x', HF_TOKEN: 'mine', GITHUB_WORKSPACE: '/w' };
    const withheld = `INPUT_RUN STATE_x GITHUB_TOKEN GH_TOKEN GITHUB_OUTPUT GITHUB_ENV GITHUB_PATH GITHUB_STATE
      GITHUB_STEP_SUMMARY ACTIONS_RUNTIME_TOKEN ACTIONS_RUNTIME_URL ACTIONS_RESULTS_URL ACTIONS_CACHE_URL
      ACTIONS_ID_TOKEN_REQUEST_TOKEN ACTIONS_ID_TOKEN_REQUEST_URL`.split(/\s+/);
    const env = { ...Object.fromEntries(withheld.map((name) => [name, 'x'])), ...kept };
    expect(commandEnv({ ...env, 'INPUT_GITHUB-TOKEN': token, REMOTE: `https://x:${token}@host` })).toEqual(kept);
  });

  test('has seeds that differ by launch and case, and repeat from run to run', async () => {
    const suite = { warmup: 1, repeats: 2, run: `echo "$MATRIX_N $PERF_SEED" >> seeds; ${RESULT}` };
    const a = withSuites({ one: { ...suite, matrix: { n: [1, 2] } } });
    const b = withSuites({ one: { ...suite, matrix: { n: ['2', '1'] } } });
    await Promise.all([a.measure(), b.measure()]);
    expect(a.lines('seeds').sort()).toEqual(b.lines('seeds').sort());
    const seeds = a.lines('seeds').map((line) => Number(line.split(' ')[1]));
    expect(new Set(seeds).size).toBe(6);
    expect(Math.max(...seeds)).toBeLessThan(2 ** 31);
  });

  test('has a fresh output folder for each launch, which git ignores and which is removed', async () => {
    const run = `ls -A "$PERF_OUTPUT_DIR" >> found; echo "$PERF_OUTPUT_DIR" >> dirs; ${RESULT} > "$PERF_OUTPUT"
      git init -q; git status --porcelain > status`;
    const p = withSuites({ one: { repeats: 2, run } }, { '.perf-regression/store/keep': 'x' });
    await p.measure();
    expect(new Set(p.lines('dirs')).size).toBe(2);
    expect(p.lines('dirs')[0]).toContain(p.path('.perf-regression/'));
    expect(p.lines('found')).toEqual([]);
    expect(p.read('status')).toMatch(/perf\.yml/);
    expect(p.read('status')).not.toMatch(/\.perf-regression/);
    expect(readdirSync(p.path('.perf-regression')).sort()).toEqual(['.gitignore', 'store']);
  });
});

describe('a command', () => {
  test.each([
    [`${RESULT}; exit 3`, /exit code 3/],
    [`false | cat; ${RESULT}`, /exit code 1/],
    ['no-such-program', /exit code 127 \(command not found\)/],
    ['kill -SEGV $$', /killed by SIGSEGV/],
    ['true', /printed nothing/],
    ['true "$PERF_OUTPUT"', /wrote nothing to `\$PERF_OUTPUT`/],
  ])('%s fails its case', async (run, cause) => {
    expect(await failureOf({ run })).toMatch(cause);
  });

  test('that fails is quoted by its last lines, without colours', async () => {
    const reason = await failureOf({
      run: `seq 100000; printf '10%%\\r99%%\\n\\033[31mout of memory\\033[0m\\n'; exit 1`,
    });
    expect(reason).toMatch(/exit code 1\n[\d\n]+100000\n99%\nout of memory$/);
    expect(reason.length).toBeLessThan(2500);
  });

  test('that floods the log is cut short there, and its results are still read', async () => {
    const { rows, stderr } = await withSuites({ one: { run: `seq 3000000; ${RESULT}` } }).measure();
    expect(valuesOf(rows)).toEqual({ latency_ms: 10 });
    expect(stderr).toMatch(/log leaves out/);
    expect(stderr.length).toBeLessThan(17 * 2 ** 20);
  });

  test('can open /dev/stdout and /dev/stderr', async () => {
    expect(valuesOf(await rowsOf({ run: `echo hi > /dev/stderr; ${RESULT} > /dev/stdout` }))).toEqual({
      latency_ms: 10,
    });
  });

  test('leaves no child behind, and is not waited for by one', async () => {
    const run = `sleep 600 & echo $! >> pids; ${linux ? 'setsid' : ''} sleep 600 & echo $! >> pids; ${RESULT}`;
    const p = withSuites({ one: { run } });
    expect(valuesOf((await p.measure()).rows)).toEqual({ latency_ms: 10 });
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test('that times out is killed with its children and torn down, and the next case runs', async () => {
    const p = withSuites({
      one: {
        matrix: { wait: [600, 0] },
        timeout: '3s',
        teardown: 'echo down >> order',
        run: `echo "run $MATRIX_WAIT" >> order; sleep "$MATRIX_WAIT" & echo $! >> pids; wait; ${RESULT}`,
      },
    });
    const { rows } = await p.measure();
    expect(rows.find((row) => row.status === 'failed').reason).toMatch(/timed out after 3 s/);
    expect(rows.find((row) => row.status === 'new').params).toEqual({ wait: 0 });
    expect(p.lines('order')).toEqual(['run 600', 'down', 'run 600', 'down', 'run 0', 'down']);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test.each(['SIGINT', 'SIGTERM'])('that ignores signals is killed on %s', async (signal) => {
    const run = `trap '' TERM INT; sleep 600 & echo $! $$ | tr ' ' '\\n' > pids; wait`;
    const p = withSuites({ one: { run, teardown: 'echo down > order' } });
    const { child, done } = p.start(p.args);
    await eventually(() => expect(p.lines('pids')).toHaveLength(2));
    child.kill(signal);
    expect((await done).code).not.toBe(0);
    expect(survivors(p.lines('pids'))).toEqual([]);
    expect(p.lines('order')).toEqual(['down']);
  });
});
