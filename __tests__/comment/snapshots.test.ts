import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/comment/markdown.ts';
import { SCENARIOS } from './scenarios.ts';

const RUN = 'https://github.com/org/engine/actions/runs/7';
const links = [
  { title: 'charts', url: `${RUN}/artifacts/8` },
  { title: 'log', url: RUN },
  { title: 'how to read this', url: 'https://github.com/org/perf-regression/blob/v1/docs/report.md' },
];

test.for(Object.entries(SCENARIOS))('the comment for %s', async ([name, report]) => {
  const body = renderMarkdown(report(), { acceptLabel: 'perf-accepted', links, runUrl: RUN });
  expect(body.split('<details>')[0].trim().split('\n').length).toBeLessThanOrEqual(15);
  await expect(body).toMatchFileSnapshot(`snapshots/${name.replaceAll(' ', '-')}.md`);
});
