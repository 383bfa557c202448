import {
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';

/** Scripts and path files name the environment's own folder, and are the only ones that an installer edits in place. */
const REWRITTEN = /^(bin\/[^/]+|pyvenv\.cfg|.*\.pth)$/;
const MAX_SCRIPT_BYTES = 65_536;

function copyTree(from: string, to: string, inner: string): void {
  mkdirSync(join(to, inner), { recursive: true });
  for (const entry of readdirSync(join(from, inner), { withFileTypes: true })) {
    const path = join(inner, entry.name);
    const [source, target] = [join(from, path), join(to, path)];
    const stats = REWRITTEN.test(path) ? lstatSync(source) : undefined;
    if (entry.isDirectory()) copyTree(from, to, path);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else if (path === '.package-lock.json') copyFileSync(source, target);
    else if (!stats || stats.size > MAX_SCRIPT_BYTES) linkSync(source, target);
    else {
      const bytes = readFileSync(source);
      writeFileSync(target, bytes.includes(0) ? bytes : bytes.toString().replaceAll(from, () => to), {
        mode: stats.mode,
      });
    }
  }
}

/**
 * Gives a checkout its own copy of a virtual environment or a `node_modules`, so that its `pip install` or `npm ci`
 * leaves the user's alone. The copy is of hard links, which installers replace and never write through. False if `from`
 * is neither, or cannot be linked.
 */
export function copyEnvironment(from: string, to: string): boolean {
  if (basename(from) !== 'node_modules' && !existsSync(join(from, 'pyvenv.cfg'))) return false;
  try {
    copyTree(from, to, '');
    return true;
  } catch {
    rmSync(to, { recursive: true, force: true });
    return false;
  }
}
