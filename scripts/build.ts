import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin, transform } from 'esbuild';
import { escapeCodeUnits } from '../src/model/text.ts';
import { inline } from './inline.ts';

const ENTRIES = { action: 'src/action.ts', post: 'src/post.ts', cli: 'src/cli.ts' };

/** @actions/cache tells errors apart by the names of their classes. Keeping every name would slow every closure. */
const cacheErrorNames: Plugin = {
  name: 'cache-error-names',
  setup(plugin): void {
    plugin.onLoad({ filter: /@actions[\\/]cache[\\/]lib[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path, 'utf8'), { keepNames: true })).code,
    }));
  },
};

const inputs = new Set<string>();

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim());
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

const { outputFiles, metafile } = await build({
  entryPoints: ENTRIES,
  plugins: [inline(inputs), cacheErrorNames],
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  // It starts faster than ESM, which loads all that each of Node's modules could export.
  format: 'cjs',
  target: 'node20',
  banner: { js: "'use strict';\nconst bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
  define: { 'import.meta.url': 'bundleUrl' },
  preserveSymlinks: true,
  legalComments: 'none',
  metafile: true,
  write: false,
});
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const { path, text } of outputFiles) {
  // esbuild leaves comments and regular expressions as they are, and one wide character doubles the source in memory.
  writeFileSync(path, escapeCodeUnits(text, /[\u0080-\uffff]/g), { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
for (const input of Object.keys(metafile.inputs)) inputs.add(input);

const packages = new Set([...inputs].flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
const notices = [...new Set([...packages].sort().map(notice))];
writeFileSync(
  'dist/NOTICES.txt',
  `${['The files in this folder bundle these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n`)}\n`,
);
// The action also runs from a copy of action.yml and dist/ alone.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
