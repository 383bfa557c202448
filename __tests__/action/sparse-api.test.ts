import { expect } from 'vitest';
import { engine, expectEnd, story, times } from '../support/github/story.ts';

/** What a proxy or an older server may lack. */
const sparse = (hub) => hub.fail(/actions\/caches|issues\/\d+\/events|\/contents\/|\/pulls\/\d+$|graphql/, 'absent');

story('without the less common endpoints, a first run and a clean PR are as quiet as ever', async ({ hub }) => {
  sparse(hub);
  const first = expectEnd(await hub.push(engine({ llama: 40 }, { threshold: '10%' })).job(), 'not-compared');
  expect(first.warnings).toHaveLength(1);
  const pull = hub.openPull();
  expect(expectEnd(await pull.job(), 'passed').warnings).toEqual([]);
  expect(pull.comment).not.toContain('config');
});

story('without them, a label still accepts, and a late report still gives way', async ({ hub }) => {
  sparse(hub);
  await hub.push().job();
  const pull = hub.openPull();
  const older = pull.trigger();
  await pull.push(times({ llama: 80 })).job();
  expectEnd(await pull.label('perf-accepted', 'lead-reviewer').job(), 'accepted');
  await older.job();
  expect(pull.comment).toContain('lead-reviewer');
  expectEnd(await pull.push(times({ llama: 160 })).job(), 'regressed');
});

story('a merge group whose PR cannot be looked up keeps its rows, and says what is lacking', async ({ hub }) => {
  sparse(hub);
  await hub.push().job();
  const job = expectEnd(
    await hub
      .openPull(times({ llama: 80 }))
      .enqueue()
      .job(),
    'regressed',
  );
  expect(job.warnings.join()).toContain('pull-requests: read');
});
