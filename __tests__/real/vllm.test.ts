import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { storedHistories } from '../../src/baseline/folder-store.ts';
import { renderMarkdown } from '../../src/comment/markdown.ts';
import { type VllmRepository, vllmRepository } from './vllm/repository.ts';

const WORKER = 'plugin/paced_worker.py';
const ONE_STREAM = ['--only', '{ where: { concurrency: 1 } }'];

describe.skipIf(process.getuid() !== 0)('real vLLM, in a network namespace, which needs root', () => {
  let [directory, repository, recorded]: [string, VllmRepository, ReturnType<VllmRepository['gate']>] = [];

  beforeAll(() => {
    execFileSync(join(import.meta.dirname, 'vllm/install.sh'), { stdio: 'inherit' });
    directory = mkdtempSync(join(tmpdir(), 'perf-test-'));
    repository = vllmRepository(directory, { PACED_STEP_MS: '0', PACED_TOKEN_MS: '0' });
    // Pairs would take a dozen starts on so short a history. bench/vllm-starts.ts runs them.
    repository.edit('.github/perf-regression.yml', 'threshold: 5%', 'threshold: 5%\npairing: never');
    recorded = repository.gate('run', '--save', ...ONE_STREAM);
    return () => rmSync(directory, { recursive: true, force: true });
  }, 1_800_000);

  function pull(branch: string, old: string, replacement: string) {
    repository.git('switch', '-qc', branch, 'main');
    repository.edit(WORKER, old, replacement);
    return repository.gate('run', ...ONE_STREAM);
  }

  test('the server that `init` writes starts, and its log gives facts and stays off the terminal', async () => {
    const { code, report, stderr, serverStarts } = recorded;
    expect([code, serverStarts], stderr).toEqual([0, 1]);
    expect(report.rows.find(({ metric }) => metric === 'output_throughput').current).toBeGreaterThan(0);
    expect(stderr.split('\n').length).toBeLessThan(40);
    const [{ runs }] = await storedHistories(join(directory, '.perf-regression/store'));
    const facts = Object.entries(runs[0].facts).map(([key, value]) => [key.split('\0').at(-1), value]);
    // With no GPU, vLLM chooses no attention backend and captures no graph.
    expect(Object.fromEntries(facts)).toEqual({ attention: '', graphs: '', 'kv-tokens': '65,536' });
    expect(runs[0].environment).toHaveProperty('vllm');
  });

  test('a slower worker is red, with the fact that changed', () => {
    const { code, report } = pull('slower', 'class PacedWorker', 'STEP_MS, KV_MIB = 15, 16\n\n\nclass PacedWorker');
    expect([report.verdict, code]).toEqual(['regressed', 1]);
    const regressed = report.rows.filter(({ status }) => status === 'regressed').map(({ metric }) => metric);
    expect(regressed).toEqual(expect.arrayContaining(['median_tpot_ms', 'output_throughput']));
    expect(report.causes[0].facts).toEqual([{ name: 'kv-tokens', base: '65,536', head: '32,768' }]);
  });

  test('a worker that cannot start is an error, and the comment says why above the fold', () => {
    const { code, report } = pull('broken', 'self.requests = {}', 'raise RuntimeError("no kernel image is available")');
    expect([report.verdict, code]).toEqual(['error', 1]);
    const [aboveFold] = renderMarkdown(report).split('<details>');
    expect(aboveFold).toContain('RuntimeError: no kernel image is available');
    expect(aboveFold).toContain('model=tiny ');
  });
});
