import type { Plugin } from 'esbuild';

/**
 * Node parses and runs all of a bundle at every start, so what only some runs use is in files of its own in dist/, each
 * read when one of its names is first used. Importing a name that is not listed here fails the build.
 */
const FILES: Record<string, Record<string, string[]>> = {
  archiver: { archiver: ['default'] },
  azure: { '@azure/storage-blob': ['BlobClient', 'BlockBlobClient'] },
  csv: { 'csv-parse/sync': ['CsvError', 'parse'] },
  fflate: { fflate: ['strFromU8', 'unzipSync'] },
  glob: { tinyglobby: ['escapePath', 'globSync'], picomatch: ['default'] },
  jstat: { jstat: ['default'] },
  'stream-json': {
    'stream-chain/core': ['getManyValues', 'isMany', 'none'],
    'stream-json/core/assembler.js': ['Assembler'],
    'stream-json/core/parser.js': ['jsonParser'],
  },
  undici: { undici: ['fetch', 'ProxyAgent'] },
  yaml: { yaml: ['isMap', 'isNode', 'isPair', 'isSeq', 'LineCounter', 'parseDocument', 'visit'] },
};

const reexport = (names: string[], from: string): string => `export { ${names.join(', ')} } from '${from}';`;

export const DEFERRED_ENTRIES = Object.keys(FILES).map((file) => ({ in: `library:${file}`, out: `lib/${file}` }));

/** Builds those files. */
export const libraries: Plugin = {
  name: 'libraries',
  setup(plugin): void {
    plugin.onResolve({ filter: /^library:/ }, ({ path }) => ({ namespace: 'library', path: path.split(':')[1] ?? '' }));
    plugin.onLoad({ filter: /^/, namespace: 'library' }, ({ path }) => ({
      resolveDir: '.',
      contents: Object.entries(FILES[path] ?? {})
        .map(([from, names]) => reexport(names, from))
        .join('\n'),
    }));
  },
};

/** Points imports at those files. esbuild reads a CommonJS module's export at each use, and follows its prototype. */
export const deferred: Plugin = {
  name: 'deferred',
  setup(plugin): void {
    const modules = new Map<string, string>();
    for (const [file, packages] of Object.entries(FILES)) {
      for (const [from, names] of Object.entries(packages)) modules.set(from, reexport(names, `lib/${file}`));
      modules.set(
        `lib/${file}`,
        `let library;
        const get = (_, name) => name === '__esModule' || (library ??= require('./lib/${file}.js'))[name];
        module.exports = Object.create(new Proxy({}, { get }));`,
      );
    }
    const namespace = 'deferred';
    plugin.onResolve({ filter: /^\.\/lib\//, namespace }, ({ path }) => ({ path, external: true }));
    plugin.onResolve({ filter: new RegExp(`^(${[...modules.keys()].join('|')})$`) }, ({ path }) => ({
      path,
      namespace,
    }));
    plugin.onLoad({ filter: /^/, namespace }, ({ path }) => ({ contents: modules.get(path) ?? '' }));
  },
};
