import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT } from '../support/cli.ts';

test.each([[[]], [['--run', 'python bench.py']]])(
  'actionlint accepts the workflow that `init %j` writes',
  async (flags) => {
    const repo = project({ 'sample.json': { ttft_ms: 1 } });
    const { json } = await repo.json(['init', 'sample.json', ...flags]);
    const lint = spawnSync(join(ROOT, '.tools/bin/actionlint'), [json.files[0]], { cwd: repo.dir, encoding: 'utf8' });
    expect(lint).toMatchObject({ status: 0, stdout: '' });
  },
);
