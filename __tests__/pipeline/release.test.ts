import { expect, test } from 'vitest';
import { highestRelease } from '../../src/checkout/commits.ts';
import { expectEnd, story, times } from '../support/github/story.ts';
import { repository } from '../support/repository.ts';

test.for([
  [['v1.9.0', 'v1.10.0', 'v1.2.11'], 'v1.10.0'],
  [['v1.2.0', 'v1.3.0-rc.1', '1.2.1', 'v1.3.0rc1'], '1.2.1'],
  [['nightly', 'b4567', 'v2'], undefined],
])('the latest release of %j is %s', ([tags, latest]) => {
  expect(highestRelease(tags)).toBe(latest);
});

test('`run --against` pairs with a tag, and refuses what names none', async () => {
  const repo = repository({});
  const release = repo.commit(100, 'A');
  repo.commit(130);
  repo.git('tag', 'v1.1.0');
  const none = await repo.start(['run', '--hardware', 'H100', '--against', 'latest-release']);
  expect(none).toMatchObject({ code: 2, stderr: expect.stringContaining('--against: no ancestor of') });

  repo.git('tag', '-a', '-m', 'First', 'v1.0.0', release);
  const check = await repo.run(['--against', 'latest-release']);
  expect(check).toMatchObject({ code: 1, against: 'v1.0.0', row: { method: 'paired', baseline: 100, current: 130 } });
});

story('a release is paired with the one before it, from a shallow clone, and records nothing', async ({ hub }) => {
  hub.pushTag('v1.9.0', hub.commit(times({ llama: 10 })));
  hub.pushTag('v1.10.0', hub.commit(times({ llama: 40 })));
  hub.pushTag('v3.0.0', hub.commit(times({ llama: 11 }), 'next'));
  hub.pushTag('v2.0.0-rc.1', hub.commit(times({ llama: 44 })));
  const run = hub.push(times({ llama: 48, qwen: 45 }));
  hub.pushTag('v2.0.0', run.sha);

  const job = expectEnd(await run.job({ against: 'latest-release' }), 'regressed');
  const [shown] = job.markdown.split('<details>');
  expect(shown).toContain('against `v1.10.0`, measured side by side');
  expect(shown).toMatch(/llama.*40 ms.*48 ms.*20\.0% slower/);
  expect(shown).toMatch(/qwen.*60 ms.*45 ms.*33\.3% faster/);
  expect(job.report.steps).toBeUndefined();
  expect([...job.uploaded.filter(({ name }) => name.includes('baseline')), ...hub.caches]).toEqual([]);
});
