import { InvalidArgumentError, Option } from 'commander';
import { FAIL_ON } from '../compare/verdict.ts';
import type { Config } from '../config/config.ts';
import { DEFAULT_CONFIG, parseConfig, readConfigFile } from '../config/load.ts';

/** An unset variable in `--store "$STORE"` must not read as a first run. */
function named(path: string): string {
  if (!path.trim()) throw new InvalidArgumentError('It is empty. Is a variable unset?');
  return path;
}

/** Flags that several commands have. Commander keeps state in an option, so each command gets its own. */
export const flags = {
  config: (): Option =>
    new Option('--config <file>', `the config file (default: ${DEFAULT_CONFIG}, when present)`).argParser(named),
  threshold: (): Option => new Option('--threshold <threshold>', "such as 5% or 2x; overrides the config's"),
  store: (): Option =>
    new Option('--store <folder>', 'the folder that holds the baselines, or a downloaded baseline artifact')
      .default('.perf-regression/store')
      .argParser(named),
  hardware: (): Option => new Option('--hardware <key>', 'the hardware key, in place of the detected one'),
  devices: (): Option => new Option('--devices <list>', "this job's GPUs, written as in CUDA_VISIBLE_DEVICES"),
  only: (): Option =>
    new Option('--only <selectors>', 'run just these cases, as in "{ suite: decode, where: { batch: 1 } }"'),
  failOn: (): Option =>
    new Option('--fail-on <when>', 'what makes the exit code 1').choices(FAIL_ON).default('regression'),
  markdown: (): Option => new Option('--markdown', 'print the PR comment').conflicts('json'),
  json: (): Option => new Option('--json', 'print only JSON on standard output'),
};

export interface ConfigFlags {
  config?: string;
  threshold?: string;
  only?: string;
}

export function configFrom({ config, threshold, only }: ConfigFlags): Config {
  return parseConfig(readConfigFile(config, [process.cwd()]), { threshold, only }, (name) => `--${name}`);
}
