import { expect } from 'vitest';
import { fleet } from '../support/github/fleet.ts';
import { engine, expectEnd, story, times } from '../support/github/story.ts';

const GPUS = ['h100', 'a100', 'l40s', 'mi300x'];

story(
  '32 shards on 4 GPU types make one comment, with 6 calls a shard and 40 for the report',
  { timeout: 400_000 },
  async ({ hub }) => {
    const models = Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`m${i}`, 100]));
    const main = hub.push(engine(models));
    await fleet(main, GPUS.map((gpu) => `${gpu}:1`).join(', '));

    const pull = hub.openPull(times({ m7: 150 }));
    const job = expectEnd(await fleet(pull.trigger(), GPUS.map((gpu) => `${gpu}:8`).join(', ')), 'regressed');
    expect(job.report.rows.filter(({ compared }) => compared)).toHaveLength(64);
    expect(job.outputs.regressions).toBe('4');
    for (const gpu of GPUS) expect(pull.comment).toContain(gpu);

    expect(job.shards).toHaveLength(32);
    for (const { calls } of job.shards) expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(6);
    expect(job.calls.length, job.calls.join('\n')).toBeLessThanOrEqual(40);
  },
);
