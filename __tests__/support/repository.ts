import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { CLEAN_ENV, project } from './cli.ts';

/** Logs its side (A is the base) and seed. Its time is the commit's `ms`, or that of an install, times `HOST` percent. */
const BENCH = `#!/bin/bash
read -r side < side
printf $side >> "$TOP/order"
echo "$side $PERF_SEED" >> "$TOP/seeds"
read -r ms < "\${INSTALLED:-ms}"
[ -z "$JITTER" ] || ms=$(( ms + $(cksum < "$TOP/order" | cut -d' ' -f1) % JITTER ))
[ -z "$REPORTS" ] || extra=", \\"commit\\": \\"$REPORTS\\""
echo "{\\"ttft_ms\\": $(( ms * \${HOST:-100} / 100 ))$extra}"
`;

/** A server that only answers, and logs its side in `starts`. */
export const SERVER = {
  run: `printf "$(cat side)" >> "$TOP/starts"; exec node -e 'http.createServer((_, r) => r.end()).listen(process.env.PERF_PORT, "127.0.0.1")'`,
  ready: 'http://127.0.0.1:$PERF_PORT',
};

/** A git repository whose commits each hold a time. */
export function repository(top = { build: 'echo "$PERF_COMMIT" >> "$TOP/builds"' }, suite = {}) {
  const folder = project({
    'repo/bench.sh': BENCH,
    'repo/perf.yml': { ...top, suites: { decode: { run: './bench.sh', ...suite } } },
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: folder.path('repo'),
      env: { ...CLEAN_ENV, GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z' },
      encoding: 'utf8',
    }).trim();
  git('init', '-q');

  async function start(args, env = {}) {
    folder.write({ order: '', seeds: '', builds: '\n' });
    const all = [...args, '--config', 'perf.yml', '--json'];
    const result = await folder.startIn('repo', all, { TOP: folder.dir, ...env }).done;
    const report = result.stdout ? JSON.parse(result.stdout) : undefined;
    const lines = (name) => folder.read(name).split('\n').filter(Boolean);
    const notes = report?.caveats?.map(({ text }) => text).join('\n');
    return {
      ...result,
      ...report,
      notes,
      row: report?.rows?.[0],
      order: folder.read('order'),
      builds: lines('builds'),
      seeds: lines('seeds'),
    };
  }

  return {
    ...folder,
    git,
    start,
    commit(ms, side = 'B') {
      folder.write({ 'repo/ms': `${ms}\n`, 'repo/side': `${side}\n` });
      git('add', '.');
      git('commit', '-q', '--allow-empty', '-m', `${ms} ms`);
      return git('rev-parse', 'HEAD');
    },
    async run(flags = [], env = {}) {
      const result = await start(['run', '--store', '../store', '--hardware', 'H100', ...flags], env);
      expect(result.stdout, result.stderr).not.toBe('');
      return result;
    },
  };
}
