import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError } from '../../model/errors.ts';
import { groupBy } from '../../model/groups.ts';
import { quote } from '../../model/text.ts';
import { excerpt, type Fields, fieldsAt, objectsOf, textOf } from '../fields.ts';
import type { Entry, Format, SourceRecord } from '../format.ts';
import { native } from '../freeform.ts';
import { numeral } from '../numerals.ts';
import { type Stream, xmlStart } from '../stream.ts';

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
});

/** The children of an element. An attribute of that name, such as a suite's count of `skipped` tests, is none. */
const childrenOf = (element: Fields, tag: string): Fields[] => objectsOf(element[tag]);

/** pytest writes each value with `str`, so a list of samples comes as `[1.5, 2.0]`. */
function propertyValue(text: string): unknown {
  if (/^\[[^[\]]+\]$/.test(text))
    return text
      .slice(1, -1)
      .split(',')
      .map((item) => propertyValue(item.trim()));
  if (/^(True|False|None)$/.test(text)) return text === 'None' ? null : text === 'True';
  return numeral(/^(?:np\.\w+|tensor)\(([^,)]+)/.exec(text)?.[1] ?? text, '.');
}

/** A property that is recorded several times gives samples. */
function propertiesOf(element: Fields): Fields {
  const all = childrenOf(element, 'properties').flatMap((list) => childrenOf(list, 'property'));
  return Object.fromEntries(
    groupBy(all, ({ name }) => textOf(name)).map((same) => {
      const values = same.map((one) => propertyValue(textOf(one.value ?? one['#text']).trim()));
      return [textOf(same[0]?.name), new Set(values).size > 1 ? values.flat() : values[0]];
    }),
  );
}

/**
 * pytest turns `tests/test_a.py::TestB::test_c[1]` into the class `tests.test_a.TestB` and the name `test_c[1]`, and
 * xdist may add `@group`. The names of classes start with a capital.
 */
function nodeId({ classname, name, file }: Fields): string {
  const parts = textOf(classname).split('.');
  const module = parts.findLastIndex((part) => /^[^A-Z]|_test$/.test(part));
  const classes = parts.splice(Math.max(module, 0) + 1);
  const path = /\.py$/.test(textOf(file)) && textOf(file).slice(0, -3).replaceAll('/', '.') === parts.join('.');
  return [path ? file : `${parts.join('/')}.py`, ...classes, textOf(name).replace(/@[^\]]*$/, '')].join('::');
}

function testsOf(suite: Fields, around: Fields, pytest: boolean): Fields[] {
  const byPytest = pytest || /^pytest\b/.test(textOf(suite.name));
  const text = Object.entries(propertiesOf(suite)).filter(([, value]) => typeof value === 'string');
  const shared = { ...around, ...Object.fromEntries(text) };
  const tests = childrenOf(suite, 'testcase').map((test): Fields => {
    const [problem] = [...childrenOf(test, 'failure'), ...childrenOf(test, 'error')];
    const [skip] = childrenOf(test, 'skipped');
    const why = (element: Fields): string => quote(excerpt(element.message ?? element['#text']) || 'no reason given');
    if (problem && byPytest && !test.classname)
      throw new InputError(`pytest could not run ${quote(textOf(test.name))}: ${why(problem)}`);
    const python = test.classname && (byPytest || /(^|\.)test_/.test(textOf(test.classname)));
    const benchmark = python ? nodeId(test) : [test.classname, test.name].filter(Boolean).join('.');
    const properties = { ...shared, ...propertiesOf(test) };
    return { benchmark, properties, failed: problem && why(problem), skipped: skip && why(skip) };
  });
  return [...tests, ...childrenOf(suite, 'testsuite').flatMap((inner) => testsOf(inner, shared, byPytest))];
}

/** The report, less the tests' captured output, which is nearly all of a large one. */
function reportIn(stream: Stream): string {
  const { bytes } = stream;
  let [text, at] = ['', xmlStart(stream)];
  const end = at > 0 ? bytes.indexOf('>', bytes.lastIndexOf('</testsuite')) + 1 : bytes.length;
  for (let open = bytes.indexOf('<system-', at); open >= 0 && open < end; open = bytes.indexOf('<system-', open + 1)) {
    const tag = /^<(system-\w+)>/.exec(bytes.toString('latin1', open, open + 12))?.[1];
    const close = tag ? bytes.indexOf(`</${tag}>`, open) : open;
    if (close < 0) break;
    text += bytes.toString('utf8', at, open + (tag ? `<${tag}>`.length : 0));
    at = open = close;
  }
  return (text + bytes.toString('utf8', at, end)).trimStart();
}

function find(stream: Stream): SourceRecord[] {
  if (xmlStart(stream) < 0 || !stream.bytes.includes('<testsuite')) return [];
  const text = reportIn(stream);
  if (XMLValidator.validate(text) !== true) {
    const advice = 'If several ranks run the tests, let only rank 0 write it.';
    throw new InputError(`${stream.name}: the XML is malformed or truncated. ${advice}`);
  }
  try {
    const document = fieldsAt(parser.parse(text));
    const tests = [...childrenOf(document, 'testsuites'), document].flatMap((root) => testsOf(root, {}, false));
    const hasNumber = (test: Fields): boolean =>
      Object.values(fieldsAt(test, 'properties')).some((value) => /^\W?\d|^Infinity/.test(textOf([value].flat()[0])));
    if (tests.some((test) => test.failed || test.skipped || hasNumber(test)))
      return tests.map((fields) => ({ at: 0, fields }));
    const example = '`record_property("ttft_ms", 41.2)`';
    throw new InputError(`no test has a numeric property, and a test's own duration is not gated. Call ${example}.`);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new InputError(`${stream.name}: ${error.message}`);
  }
}

export const junit: Format = {
  name: 'junit',
  manual: {
    reads: 'The properties of each test in JUnit XML. See [pytest](pytest.md).',
    identity: 'The test: for pytest, its node id.',
  },
  command: 'pytest @"$PERF_BENCHMARKS" -o junit_family=xunit1 --junitxml "$PERF_OUTPUT"',
  measures: [],
  find,
  entries: () => [],
  read(stream, records, roles): Entry[] {
    const ran = ({ fields }: SourceRecord): boolean => !fields.failed && !fields.skipped;
    const passed = records.filter(ran).map(({ at, fields: { benchmark, properties } }) => {
      const { settings: _, work: __, ...fields } = fieldsAt(properties);
      return { at, fields: { ...fields, benchmark, params: {} } };
    });
    const others = records
      .filter((record) => !ran(record))
      .map(({ at, fields }): Entry => {
        const [benchmark, why] = [textOf(fields.benchmark), textOf(fields.failed ?? fields.skipped)];
        return {
          at,
          benchmark,
          named: [],
          ...(fields.failed ? { failure: new InputError(`the test failed: ${why}`) } : { skipped: why }),
        };
      });
    const measured = native.read?.(stream, passed, roles) ?? [];
    // A test that is run again, as by pytest-repeat or a second rank, repeats itself.
    return [...measured, ...others].map((entry) => ({ ...entry, single: false, test: true }));
  },
};
