import { existsSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { project } from './cli.ts';

/** Prints the next line of the case's queue; the last line stays. `crash` exits with an error. */
const BENCH = `#!/bin/bash
name=\${MATRIX_CASE:-only}
echo "$name" >> "\${TRACE:-.}/launches"
[ -z "$PAUSE" ] || sleep "$PAUSE"
queue="queue/$name"
line=$(head -n 1 "$queue")
[ "$(wc -l < "$queue")" -le 1 ] || { tail -n +2 "$queue" > "$queue.rest"; mv "$queue.rest" "$queue"; }
[ "$line" != crash ] || { echo 'CUDA error: out of memory' >&2; exit 1; }
printf '%s\\n' "$line"
`;

const line = (result) => {
  if (typeof result === 'number') return JSON.stringify({ ttft_ms: result });
  return typeof result === 'string' ? result : JSON.stringify(result);
};

/**
 * A project whose benchmark gives scripted results. `main` and `pr` take them by case: a number is a `ttft_ms`, an
 * object is a whole result, and a list is one result for each launch.
 */
export function gate(top = {}, suite = {}) {
  const folder = project({ 'bench.sh': BENCH });
  const self = {
    ...folder,
    top,
    suite,
    async run(byCase, flags = [], env = {}) {
      const queues = Object.entries(byCase).map(([name, results]) => [
        `queue/${name}`,
        `${[results].flat().map(line).join('\n')}\n`,
      ]);
      const suites = { decode: { run: './bench.sh', matrix: { case: Object.keys(byCase) }, ...self.suite } };
      folder.write({ ...Object.fromEntries(queues), '.github/perf-regression.yml': { ...self.top, suites } });
      rmSync(folder.path('launches'), { force: true });
      const result = await folder.json(['run', '--store', 'store', '--hardware', 'H100', ...flags], env);
      expect(result.json, result.stderr).toBeDefined();
      const { verdict, rows, caveats } = result.json;
      return {
        ...result,
        verdict,
        rows,
        row: rows[0],
        caveats: caveats.map(({ text }) => text).join('\n'),
        launches: existsSync(folder.path('launches')) ? folder.read('launches').trim().split('\n').join(' ') : '',
        by: (key, field = 'status') => Object.fromEntries(rows.map((row) => [row.params[key] ?? row[key], row[field]])),
      };
    },
    main: (byCase, flags = [], env = {}) => self.run(byCase, ['--save', ...flags], env),
    pr: (byCase, flags = [], env = {}) => self.run(byCase, flags, env),
  };
  return self;
}

/** Compares two results as files. */
export async function compared(base, head, config = {}, flags = ['--json']) {
  const folder = project({ 'base.json': base, 'head.json': head, 'perf.yml': config });
  const result = await folder.cli(['compare', 'base.json', 'head.json', '--config', 'perf.yml', ...flags]);
  if (!flags.includes('--json') || !result.stdout) return result;
  const report = JSON.parse(result.stdout);
  const by = (field = 'status') => Object.fromEntries(report.rows.map((row) => [row.metric, row[field]]));
  return { ...result, ...report, row: report.rows[0], by };
}
