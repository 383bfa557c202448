import { type Command, Option } from 'commander';
import { parseValue } from '../config/parse.ts';
import { oneOf } from '../config/values.ts';
import { ENGINE_NAMES } from '../init/engines.ts';
import { init, initPytest, initServer, type Written } from '../init/init.ts';
import { InputError } from '../model/errors.ts';
import type { Console } from './console.ts';
import { flags } from './options.ts';

interface InitFlags {
  run?: string;
  server?: string;
  model?: string;
  force?: boolean;
  json?: boolean;
}

function write(sample: string | undefined, { server, ...options }: InitFlags): Written {
  const directory = process.cwd();
  if (server !== undefined && sample === undefined) {
    const engine = parseValue(
      server.replace(/^llama[-_ ]?(cpp|server)$/i, 'llama.cpp'),
      oneOf(ENGINE_NAMES),
      '--server',
    );
    return initServer({ ...options, server: engine, directory });
  }
  const bare = [sample, options.model, options.run].every((given) => given === undefined);
  const forPytest = bare && initPytest({ ...options, directory });
  if (forPytest) return forPytest;
  if (sample === undefined || server !== undefined || options.model !== undefined) {
    throw new InputError(
      `Give either a sample result file, or --server with one of ${ENGINE_NAMES.join(', ')} and perhaps --model. A pytest project needs neither.`,
    );
  }
  return init({ ...options, sample, directory });
}

export function addInit(program: Command, { answer }: Console): void {
  program
    .command('init')
    .description('write a first workflow and config, from a sample result file, for a server or for a pytest suite')
    .argument('[sample]')
    .option('--run <command>', "the benchmark command (default: only read the sample's path)")
    .addOption(new Option('--server <engine>', `in place of a sample: ${ENGINE_NAMES.join(', ')}`).conflicts('run'))
    .option('--model <model>', 'the name or path of the model to serve')
    .option('--force', 'replace files that exist')
    .addOption(flags.json())
    .action((sample: string | undefined, options: InitFlags) => {
      const json = write(sample, options);
      const text = (): string => `${[...json.files.map((file) => `Wrote ${file}`), ...json.notes].join('\n')}\n`;
      answer({ json, text }, options);
    });
}
