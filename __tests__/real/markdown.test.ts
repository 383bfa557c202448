import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prose } from '../../src/comment/escape.ts';
import { ROOT } from '../support/cli.ts';
import { compared, gate } from '../support/gate.ts';

/** GitHub's own parser, with raw HTML let through so that any that escapes shows. */
const render = (input) =>
  execFileSync(
    join(ROOT, '.tools/bin/cmark-gfm'),
    ['--unsafe', '-e', 'table', '-e', 'autolink', '-e', 'strikethrough'],
    { input, encoding: 'utf8' },
  );

const NAMES = [
  ...['a|b', 'a\\|b', 'a\\', '`x`', '``', '` <b>x</b> `', 'line\nbreak', '</details><h1>x', '<img src=x>', '<!-- x'],
  ...['@octocat', '#12', 'GH-12', '[x](https://example.invalid)', 'www.example.invalid', 'a@example.invalid'],
  ...['**x** _y_ ~z~', '$x$', ':tada:', '&lt;', '\u202eevil', 'vector<int>'],
];
const OURS = /^(h3|p|code|pre|strong|table|thead|tbody|tr|th|td|details|summary)$/;

function expectInert(html, tags = OURS) {
  expect([...html.matchAll(/<\/?([^\s>]+)/g)].map(([, tag]) => tag).filter((tag) => !tags.test(tag))).toEqual([]);
  // Mentions, references, math and emoji are found later, in any text that is not code.
  expect(html.replace(/<code>.*?<\/code>/gs, '')).not.toMatch(/[@#$]|GH-\d|:\w+:|\u202e/);
}

test('names stay text in every place of the comment', async () => {
  const results = (value, setting) =>
    NAMES.flatMap((name) => [
      { benchmark: name, params: { [name]: name }, metrics: { [name]: { value, unit: name, better: 'lower' } } },
      { benchmark: `${name}2`, settings: { [name]: name + setting }, metrics: { [name]: { value } } },
    ]);
  const html = render((await compared(results(1, 'a'), results(2, 'b'), {}, ['--markdown'])).stdout);
  expectInert(html);
  const rows = html
    .slice(html.indexOf('<details>'))
    .match(/<tr>.*?<\/tr>/gs)
    .slice(1);
  expect(rows).toHaveLength(2 * NAMES.length);
  for (const row of rows) expect(row).toMatch(/<td>(regressed|incomparable).*<\/td>\n<\/tr>$/);
  expect(html).toContain('<code>vector&lt;int&gt;</code>');
  expect(html).toContain('<code>a|b</code>');
});

test("a failed case's output and command stay text", async () => {
  const repo = gate({}, { run: 'cat output >&2; exit 1 # ` @octocat <b>' });
  repo.write({ output: [...NAMES, '```', '````', '</details>'].reverse().join('\n') });
  await repo.pr({ a: 1 });
  const { stdout } = await repo.cli(['run', '--hardware', '<b>@octocat', '--markdown']);
  expect(stdout).toContain('End of its output');
  expectInert(render(stdout));
});

test('no text becomes markup in a reason or a caveat', () => {
  const pieces = fc.constantFrom(...NAMES, '`', '`', ' ', ' ', '(', ').', '\\', 'word', '\u00a0', '\t');
  const texts = fc.sample(fc.array(pieces, { maxLength: 12 }), { seed: 1, numRuns: 3000 });
  expectInert(render(texts.map((parts) => `Note ${prose(parts.join(''))}`).join('\n\n')), /^(p|code)$/);
});
