import { readdirSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** dist/lib is read at its first use. With `uses: ./path`, the workspace may by then hold another commit's files. */
export function loadLibrariesIfWithin(workspace: string): void {
  const folder = fileURLToPath(new URL('lib', import.meta.url));
  if (!folder.startsWith(realpathSync(workspace) + sep)) return;
  // Spelled as the bundle spells it, since Node would look for the file again under any other spelling.
  for (const file of readdirSync(folder)) createRequire(import.meta.url)(`./lib/${file}`);
}
