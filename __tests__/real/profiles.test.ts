import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/cli.ts';
import { repository } from '../support/repository.ts';
import { installTorch } from '../support/torch.ts';

const guide = readFileSync(join(ROOT, 'docs/profiles.md'), 'utf8');
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);
const [byTorch, byPySpy] = blocks('yaml').map((text) => parse(text));
const source = (file) => readFileSync(join(ROOT, 'bench/decoder', file), 'utf8');

let PATH: string;
beforeAll(() => {
  PATH = installTorch() + delimiter + process.env.PATH;
}, 600_000);

/** Times on a busy machine prove nothing, so the commits state theirs, and only the profiles are real. */
async function compare(suite, script, [file, from, to], ms) {
  const repo = repository({}, { ...suite, run: './bench.sh' });
  repo.write({
    'repo/decode.py': script,
    'repo/model.py': source('model.py'),
    'repo/scheduler.py': source('scheduler.py'),
  });
  const base = repo.commit(100, 'A');
  repo.write({ [`repo/${file}`]: source(file).replace(from, to) });
  repo.commit(ms);
  return repo.start(['ab', base, 'HEAD'], { PATH });
}

test("the guide's PyTorch script shows a sync for each token, though the time is the same", async () => {
  const script = source('decode.py').replace(/^if folder :=.*?(?=^else:)/ms, blocks('python')[0]);
  const sync = 'torch.tensor([row.argmax().item() for row in self.head(x)])';
  const { verdict, rows, causes, stderr } = await compare(
    byTorch,
    script,
    ['model.py', 'self.head(x).argmax(-1)', sync],
    100,
  );
  expect(verdict, stderr).toBe('passed');
  expect(rows.find(({ metric }) => metric === 'syncs')).toMatchObject({
    status: 'regressed',
    baseline: 0,
    current: 64,
  });
  expect(causes[0].lines[0]).toContain(blocks('text')[0].split('…')[0]);
});

test("the guide's py-spy command names a slow scheduler", async () => {
  const slow = ['scheduler.py', 'return self.waiting', 'for _ in range(500_000): pass\n        return self.waiting'];
  const { causes, notes } = await compare(
    byPySpy,
    source('decode.py').replaceAll('PERF_PROFILE_DIR', 'UNSET'),
    slow,
    200,
  );
  expect(causes?.[0].lines[0] ?? notes).toMatch(/^`schedule \(scheduler\.py\)`/);
});
