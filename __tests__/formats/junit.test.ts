import { expect, test } from 'vitest';
import { pytestSuite } from '../../src/init/pytest.ts';
import { project } from '../support/cli.ts';
import { compared, read, rowsOf } from './reading.ts';

const testcase = (name, properties = {}, inner = '', classname = 'tests.test_a') => {
  const all = Object.entries(properties).flatMap(([key, values]) =>
    [values].flat().map((value) => `<property name="${key}" value="${value}" />`),
  );
  return `<testcase classname="${classname}" name="${name}" time="9.5"><properties>${all.join('')}</properties>${inner}</testcase>`;
};
const report = (...tests) =>
  `<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest">${tests.join('')}</testsuite></testsuites>`;

test.each([
  ['a number', '41.5', 41.5],
  ['a list', '[3, 1, 2]', 2],
  ['recorded three times', [3, 1, 2], 2],
  ['a NumPy scalar', 'np.float64(1.5)', 1.5],
  ['a tensor', "tensor(2.5, device='cuda:0')", 2.5],
])('a property may be %s', (_, given, value) => {
  expect(rowsOf(report(testcase('test_b[8]', { ttft_ms: given }), testcase('test_plain')))).toEqual([
    `tests/test_a.py::test_b[8] ttft_ms ${value} ms lower`,
  ]);
});

test.each([
  ['tests.test_a.TestB.TestC', 'test_d[a.b-&lt;8&gt;]', 'tests/test_a.py::TestB::TestC::test_d[a.b-<8>]'],
  ['Perf.decode_test', 'test_d[a@b]@gpu0', 'Perf/decode_test.py::test_d[a@b]'],
])('the class %s and the name %s are the node id %s', (classname, name, id) => {
  expect(read(report(testcase(name, { ms: 1 }, '', classname)))[0].benchmark).toBe(id);
});

test('what a test printed is no result, and a report may follow a log', () => {
  const printed = '<system-out>{"load_ms": 3}\nname,ms\na,1</system-out><system-err/>';
  const text = report(testcase('test_b', { ms: 1 }, printed));
  for (const content of [text, `1 passed in 0.1s\n${text}\ndone\n`])
    expect(rowsOf(content)).toEqual(['tests/test_a.py::test_b ms 1 ms lower']);
});

test('a failed or skipped test stands alone, whatever it recorded', () => {
  const others = [
    testcase('test_c', { ms: 1 }, '<failure message="wrong tokens">trace</failure>'),
    testcase('test_d', {}, '<error message="failed on setup" />'),
    testcase('test_e', {}, '<skipped message="needs 8 GPUs" />'),
  ];
  const all = read(report(testcase('test_b', { ms: 1 }), ...others));
  expect(all.map(({ metrics, failed, skipped }) => failed ?? skipped ?? metrics.length)).toEqual([
    1,
    expect.stringContaining('wrong tokens'),
    expect.stringContaining('failed on setup'),
    expect.stringContaining('needs 8 GPUs'),
  ]);
});

test('a recorded setting that differs is no gain', () => {
  const [base, head] = [8, 1].map((batch_size) => report(testcase('test_b', { batch_size, ms: 10 * batch_size })));
  expect(compared(base, head).verdict).toBe('changed');
});

test.each([
  [report(testcase('test_b', { ms: 1 })).slice(0, -20), /malformed or truncated.*rank 0/],
  [report(testcase('test_b', { ms: 1 })).repeat(2), /malformed or truncated.*rank 0/],
  [report(testcase('test_b')), /no test has a numeric property.*record_property/],
  [report(testcase('tests.test_a', {}, '<error message="collection failure" />', '')), /could not run `tests.test_a`/],
])('%s is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  [{ 'main.py': '' }, undefined],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]\n' }, [/install 'pytest/, /pytest @/, false]],
  [
    { 'setup.py': '', 'tests/test_a.py': '', 'tests/perf/test_b.py': 'record_property' },
    [/install -e \. 'pytest/, /testpaths=tests\/perf'? @/, true],
  ],
])('`init` finds in %j the pytest suite %s', (files, expected) => {
  const suite = pytestSuite(project(files).dir);
  const [build, run, records] = expected ?? [];
  expect(suite && [suite.build.at(-1), suite.run, suite.records]).toEqual(
    expected && [expect.stringMatching(build), expect.stringMatching(run), records],
  );
});
