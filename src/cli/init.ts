import type { Command } from 'commander';
import { init } from '../init/init.ts';
import type { Console } from './console.ts';
import { flags } from './options.ts';

export function addInit(program: Command, { answer }: Console): void {
  program
    .command('init')
    .description('write a first workflow and config from a sample result file')
    .argument('<sample>')
    .option('--run <command>', "the benchmark command (default: only read the sample's path)")
    .option('--force', 'replace files that exist')
    .addOption(flags.json())
    .action((sample: string, options: { run?: string; force?: boolean; json?: boolean }) => {
      const json = init({ ...options, sample, directory: process.cwd() });
      const text = (): string => `${[...json.files.map((file) => `Wrote ${file}`), ...json.notes].join('\n')}\n`;
      answer({ json, text }, options);
    });
}
