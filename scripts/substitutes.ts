import type { Plugin } from 'esbuild';

const UNUSED = 'module.exports = {};';

/** What the bundles get in place of some packages that GitHub's clients depend on. */
const SUBSTITUTES: Record<string, string> = {
  // Node's own fetch is undici too, and is compiled already. It has no ProxyAgent.
  undici: `
    import * as undici from 'undici';
    export { ProxyAgent } from 'undici';
    export const fetch = (url, options) => (options?.dispatcher ? undici.fetch : globalThis.fetch)(url, options);`,
  // The artifact client's archiver brings copies in JavaScript of what Node has.
  'crc-32': `exports.buf = (bytes, seed) => require('node:zlib').crc32(bytes, seed >>> 0);`,
  'readable-stream': `module.exports = require('node:stream');`,
  // That client is given a list of files to zip, and never unpacks a download.
  glob: UNUSED,
  'readdir-glob': UNUSED,
  'tar-stream': UNUSED,
  'unzip-stream': UNUSED,
};

export const substitutes: Plugin = {
  name: 'substitutes',
  setup(plugin): void {
    const namespace = 'substitute';
    plugin.onResolve({ filter: new RegExp(`^(${Object.keys(SUBSTITUTES).join('|')})$`) }, ({ path, importer }) =>
      importer.includes('node_modules') ? { path, namespace } : undefined,
    );
    plugin.onLoad({ filter: /^/, namespace }, ({ path }) => ({ contents: SUBSTITUTES[path] ?? '' }));
  },
};
