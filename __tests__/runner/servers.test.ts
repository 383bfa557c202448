import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, failureOf, RESULT, SERVE, SERVER, survivors, withSuites } from '../support/launches.ts';

const note = (word) => `echo "${word}" >> order`;
const statuses = (rows) => rows.map((row) => row.status);
const starts = (p) => p.lines('starts').map((line) => JSON.parse(line));

describe('hooks', () => {
  test('run in order, with one name and port, and `setup` once for all servers', async () => {
    const step = (word) => `${note(word)}; echo "$PERF_ID $PERF_PORT" >> ids`;
    const p = withSuites({
      one: {
        matrix: { model: ['a', 'b'], batch: [1, 2] },
        setup: step('setup'),
        server: { ...SERVER, run: `${step('serve $MATRIX_MODEL')}; ${SERVE}`, stop: step('stop $MATRIX_MODEL') },
        'before-each': step('before'),
        run: `${step('run $MATRIX_BATCH')}; ${RESULT}`,
        teardown: step('teardown'),
      },
    });
    expect(statuses((await p.measure()).rows)).toEqual([...Array(4).fill('new'), ...Array(4).fill('info')]);
    const served = (model) => [`serve ${model}`, 'before', 'run 1', 'before', 'run 2', `stop ${model}`];
    expect(p.lines('order')).toEqual(['setup', ...served('a'), ...served('b'), 'teardown']);
    expect([...new Set(p.lines('ids'))]).toEqual([expect.stringMatching(/^perf-\w+ \d+$/)]);
    expect(starts(p)).toEqual([{ MATRIX_MODEL: 'a' }, { MATRIX_MODEL: 'b' }]);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test('`setup` runs for each value of an axis that it names', async () => {
    const p = withSuites({ one: { matrix: { n: [1, 2], m: ['a', 'b'] }, setup: note('$MATRIX_M'), run: RESULT } });
    await p.measure();
    expect(p.lines('order')).toEqual(['a', 'b']);
  });

  test("`setup`'s daemon lives until after the teardown", async () => {
    const alive = `kill -0 "$(cat pids)"; ${note('alive')}`;
    const p = withSuites({ one: { setup: 'sleep 600 & echo $! > pids', run: `${alive}; ${RESULT}`, teardown: alive } });
    await p.measure();
    expect(p.lines('order')).toEqual(['alive', 'alive']);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test('a failed `setup` is tried once, is torn down, and fails only its suite', async () => {
    const setup = `${note('setup')}; echo no disk; exit 4`;
    const p = withSuites({
      bad: { matrix: { n: [1, 2] }, setup, run: note('run'), teardown: note('teardown') },
      good: { run: RESULT },
    });
    const { rows } = await p.measure();
    expect(statuses(rows)).toEqual(['failed', 'failed', 'new']);
    expect(rows[1].reason).toBe('`setup` ended with exit code 4\nno disk');
    expect(p.lines('order')).toEqual(['setup', 'teardown']);
  });

  test('a failed `before-each` fails the case', async () => {
    expect(await failureOf({ 'before-each': 'exit 2', run: RESULT })).toMatch(/`before-each` ended with exit code 2/);
  });

  test('a failed `teardown` warns, and keeps the results', async () => {
    const { rows, stderr } = await withSuites({ one: { run: RESULT, teardown: 'exit 5' } }).measure();
    expect(statuses(rows)).toEqual(['new']);
    expect(stderr).toMatch(/`teardown` of one.*exit code 5/);
  });
});

describe('a server', () => {
  test('that names no axis gets all but those of the load', async () => {
    const p = withSuites({
      one: { matrix: { batch: [1, 2], model: ['a', 'b'] }, server: SERVER, run: `: $MATRIX_BATCH; ${RESULT}` },
      two: { matrix: { concurrency: [1, 2], input_len: [8], osl: [2], dtype: ['fp8'] }, server: SERVER, client: {} },
    });
    expect((await p.measure()).code).toBe(0);
    expect(starts(p)).toEqual([{ MATRIX_MODEL: 'a' }, { MATRIX_MODEL: 'b' }, { MATRIX_DTYPE: 'fp8' }]);
  });

  test("gets every axis that is not the built-in client's, named or not", async () => {
    const server = { ...SERVER, run: `: $MATRIX_MODEL; ${SERVE}` };
    const matrix = { model: ['a'], tp: [1, 2], concurrency: [1, 2] };
    const p = withSuites({ one: { matrix, server, client: { output: 2 } } });
    expect((await p.measure()).stderr).toContain('Starting the server of one model=a tp=2.');
    expect(starts(p)).toEqual(['1', '2'].map((tp) => ({ MATRIX_MODEL: 'a', MATRIX_TP: tp })));
  });

  test('may detach', async () => {
    const p = withSuites({ one: { server: { ...SERVER, run: `${SERVE} &` }, run: RESULT, repeats: 2 } });
    expect((await p.measure()).rows).toMatchObject([{ launches: [10, 10] }, { metric: 'time_to_ready' }]);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test('that dies while loading fails its cases with its log, after one start', async () => {
    const run = `${note('start $MATRIX_MODEL')}; [ "$MATRIX_MODEL" = good ] || { echo bad weights; exit 9; }; ${SERVE}`;
    const matrix = { model: ['bad', 'good'], n: [1, 2] };
    const p = withSuites({ one: { matrix, server: { ...SERVER, run, stop: note('stop') }, run: RESULT } });
    const { rows } = await p.measure();
    expect(statuses(rows)).toEqual(['failed', 'failed', 'new', 'new', 'info', 'info']);
    expect(rows[1].reason).toBe('the server ended with exit code 9 before it was ready\nbad weights');
    expect(p.lines('order')).toEqual([...Array(3).fill(['start bad', 'stop']).flat(), 'start good', 'stop']);
  });

  test('that dies under load fails its cases with its log', async () => {
    const suite = { matrix: { concurrency: [1, 2] }, env: { QUIRK: 'crash' }, server: SERVER, client: { output: 2 } };
    const p = withSuites({ one: suite });
    const reason =
      'the server ended with exit code 7 while it was serving. It logged `CUDA out of memory`\nCUDA out of memory';
    expect((await p.measure()).rows).toMatchObject([{ reason }, { reason }]);
    expect(starts(p)).toHaveLength(3);
  });

  test('that dies ends a command that would wait for ever', async () => {
    const reason = await failureOf({ server: SERVER, run: 'kill -KILL "$(tail -n 1 pids)"; sleep 600' });
    expect(reason).toMatch(/^the server .*SIGKILL/);
  });

  test('that is never ready times out and is stopped', async () => {
    const server = { ...SERVER, run: 'echo loading; echo $$ > pids; sleep 600', stop: note('stop'), timeout: '1s' };
    const p = withSuites({ one: { server, run: RESULT } });
    expect((await p.measure()).rows[0].reason).toMatch(/not ready after 1 s .*ECONNREFUSED\)\nloading/);
    expect(p.lines('order')).toEqual(['stop', 'stop']);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });

  test('is not mistaken for another that holds its port', async () => {
    const other = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
    onTestFinished(() => other.close());
    await once(other, 'listening');
    const server = { run: 'sleep 600', ready: `http://127.0.0.1:${other.address().port}/` };
    expect(await failureOf({ server, run: RESULT })).toMatch(/another server already answers/);
  });

  test('is stopped and torn down on a cancellation', async () => {
    const server = { ...SERVER, stop: note('stop') };
    const p = withSuites({
      one: { server, env: { QUIRK: 'hang' }, client: { output: 2 }, teardown: note('teardown') },
    });
    const { child, done } = p.start(p.args);
    await eventually(() => expect(p.lines('requests')).toHaveLength(5));
    child.kill('SIGINT');
    expect((await done).code).not.toBe(0);
    expect(p.lines('order')).toEqual(['stop', 'teardown']);
    expect(survivors(p.lines('pids'))).toEqual([]);
  });
});
