// Plants regressions in a small PyTorch decoder, and counts how often the first line of `explain` names them.
// A folder, as argument, keeps the traces.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import { installTorch } from '../__tests__/support/torch.ts';
import { ROOT } from './shared-data.ts';

const TARGET = { named: 6, wrong: 0, falseCauses: 1 };
const IDENTICAL = 20;
const NO_CAUSE = /^The profiles (do not explain|are not comparable)/;

interface Regression {
  what: string;
  edit: [file: string, from: string, to: string];
  /** What the first line must begin by naming. */
  cause: RegExp;
}

const CACHE = 'keys, values = self.keys[:, :, : at + 1], self.values[:, :, : at + 1]';
const ATTENTION = 'F.scaled_dot_product_attention(q, keys, values)';

const REGRESSIONS: Regression[] = [
  {
    what: 'A sync for each token',
    edit: ['model.py', 'self.head(x).argmax(-1)', 'torch.tensor([row.argmax().item() for row in self.head(x)])'],
    cause: /aten::item/,
  },
  {
    what: 'A cast to float64',
    edit: ['model.py', 'F.silu(self.up(self.norm(x)))', 'F.silu(self.up(self.norm(x)).double()).float()'],
    cause: /aten::_to_copy/,
  },
  {
    what: 'An extra copy of the keys',
    edit: ['model.py', ATTENTION, ATTENTION.replace('keys', 'keys.clone()')],
    cause: /aten::clone/,
  },
  {
    what: 'A KV cache rebuilt by `cat`',
    edit: [
      'model.py',
      CACHE,
      'keys, values = torch.cat([self.keys[:, :, :at], k], 2), torch.cat([self.values[:, :, :at], v], 2)',
    ],
    cause: /aten::cat/,
  },
  {
    what: 'A scheduler that sorts its queue',
    edit: ['scheduler.py', 'self.waiting[:', 'sorted(self.waiting, key=lambda request: request["priority"])[:'],
    cause: /scheduler\.py/,
  },
  {
    what: 'Attention without its fused kernel',
    edit: [
      'model.py',
      `mixed = ${ATTENTION}`,
      `with nn.attention.sdpa_kernel(nn.attention.SDPBackend.MATH):\n            mixed = ${ATTENTION}`,
    ],
    cause: /attention_math/,
  },
  {
    what: 'A rotary table computed at each step',
    edit: ['model.py', 'cos, sin = self.cos, self.sin', 'cos, sin = rotary_table()'],
    cause: /aten::(cos|sin|outer)/,
  },
  {
    what: 'An MLP padded to four times its width',
    edit: ['model.py', 'HIDDEN = 2 * WIDTH', 'HIDDEN = 8 * WIDTH'],
    cause: /aten::addmm/,
  },
];

const python = join(installTorch(), 'python');
const [, , kept] = process.argv;
const home = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), 'perf-causes-'));

/** Each trace is of a process of its own. */
function record(name: string, stacks: boolean, edit?: Regression['edit']): string {
  const cwd = join(home, name);
  const trace = join(cwd, 'trace.json.gz');
  if (existsSync(trace)) return trace;
  cpSync(join(ROOT, 'bench/decoder'), cwd, { recursive: true });
  if (edit) {
    const [file, from, to] = edit;
    const source = readFileSync(join(cwd, file), 'utf8');
    if (!source.includes(from)) throw new Error(`${file} no longer holds ${from}`);
    writeFileSync(join(cwd, file), source.replace(from, to));
  }
  const env = { ...process.env, PERF_PROFILE_DIR: cwd, STACKS: stacks ? '1' : '0', OMP_NUM_THREADS: '1' };
  execFileSync(python, ['decode.py'], { cwd, env, stdio: 'pipe' });
  return trace;
}

function firstLine(base: string, head: string): string {
  const output = execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'explain', base, head]);
  return output.toString().split('\n')[0] ?? '';
}

try {
  const planted = REGRESSIONS.map(({ what, edit, cause }, n) => {
    const line = firstLine(record(`stacks-${n}`, true), record(`regression-${n}`, true, edit));
    const named = /`[^`]+`/.exec(line)?.[0] ?? '';
    return { what, line, outcome: NO_CAUSE.test(line) ? 'none' : cause.test(named) ? 'named' : 'wrong' };
  });
  // Half have Python stacks. Each trace is compared with the next.
  const identical = ['stacks', 'plain'].flatMap((kind) => {
    const trace = (n: number): string => record(`${kind}-${n}`, kind === 'stacks');
    return Array.from({ length: IDENTICAL / 2 }, (_, n) => firstLine(trace(n), trace(n + 1)));
  });
  const falseCauses = identical.filter((line) => !NO_CAUSE.test(line));
  const [named = 0, wrong = 0] = ['named', 'wrong'].map((kind) => planted.filter((one) => one.outcome === kind).length);
  const rows = planted.map(({ what, outcome, line }) => [what, outcome, line]);
  console.log(markdownTable([['Regression', 'Cause', 'First line'], ...rows], { alignDelimiters: false }));
  console.log(`\nOf ${planted.length} regressions, ${named} were named, and ${wrong} got a wrong cause.`);
  console.log(`Of ${IDENTICAL} comparisons of identical code, ${falseCauses.length} named a cause.`, ...falseCauses);
  if (named < TARGET.named || wrong > TARGET.wrong || falseCauses.length > TARGET.falseCauses) {
    console.error(`Short of the target: ${JSON.stringify(TARGET)}`);
    process.exitCode = 1;
  }
} finally {
  if (!kept) rmSync(home, { recursive: true });
}
