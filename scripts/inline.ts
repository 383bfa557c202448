import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** `import text from 'inline:./file'` gives that file, bundled for a browser, as a string. `inputs` gains its sources. */
export function inline(inputs: Set<string>): Plugin {
  return {
    name: 'inline',
    setup(plugin): void {
      plugin.onResolve({ filter: /^inline:/ }, ({ path, resolveDir }) => ({
        namespace: 'inline',
        path: path.slice('inline:'.length),
        pluginData: resolveDir,
      }));
      plugin.onLoad({ filter: /./, namespace: 'inline' }, async ({ path, pluginData }) => {
        const { outputFiles, metafile } = await build({
          entryPoints: [join(pluginData, path)],
          bundle: true,
          write: false,
          minify: true,
          metafile: true,
          preserveSymlinks: true,
          legalComments: 'none',
        });
        for (const input of Object.keys(metafile.inputs)) inputs.add(input);
        return { contents: outputFiles.map((file) => file.text).join(''), loader: 'text' };
      });
    },
  };
}
