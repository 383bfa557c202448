/** Runs one shard, such as `2/4` or `h100:2/4`, with no write permission. A pool's name is its hardware. */
export function measure(run, shard, inputs = {}) {
  const hardware = shard.includes(':') ? { hardware: shard.split(':')[0] } : {};
  const permissions = { contents: 'read', actions: 'read' };
  return run.job({ mode: 'measure', shard, ...hardware, ...inputs }, { permissions });
}

/** One after another, so that they share a warm process. */
export async function measureAll(run, shards, inputs = {}) {
  const jobs = [];
  for (const shard of shards) jobs.push(await measure(run, shard, inputs));
  return jobs;
}

/** The reporting job, which has no GPU and no checkout. */
export const report = (run, expect = '', inputs = {}) =>
  run.job({ mode: 'report', expect, hardware: '', ...inputs }, { checkout: false });

/** Measures with each of the shards that `expect` names, such as `h100:4, a100:2`, and then reports. */
export async function fleet(run, expect) {
  const shards = [];
  for (const pool of expect.split(', ')) {
    const [, prefix, size] = /^(.*?)(\d+)$/.exec(pool);
    const names = Array.from({ length: Number(size) }, (_, index) => `${prefix}${index + 1}/${size}`);
    shards.push(...(await measureAll(run, names)));
  }
  return { shards, ...(await report(run, expect)) };
}
