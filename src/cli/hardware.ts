import type { Command } from 'commander';
import { labelOf } from '../runner/devices/device.ts';
import { commandEnv } from '../runner/environment.ts';
import { withDevices } from '../runner/slurm/nodes.ts';
import type { Console } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';
import { onThisMachine } from './testbed.ts';

export function addHardware(program: Command, console: Console): void {
  const { log, answer } = console;
  program
    .command('hardware')
    .description('show the hardware key and what was detected')
    .addOption(flags.config())
    .addOption(flags.devices())
    .addOption(flags.json())
    .action(async (options: ConfigFlags & { devices?: string; json?: boolean }) => {
      const { deviceSet } = await onThisMachine(options, console, (local) =>
        withDevices(configFrom(options), { ...local, env: commandEnv(local.env) }, async (opened) => opened),
      );
      const { key, hostKey, machine, devices, caveats } = deviceSet;
      for (const { text } of caveats) log.warn(text);
      const lines = [
        key,
        ...Object.entries({ 'host-bound key': hostKey, ...machine }).map(([fact, value]) => `  ${fact}: ${value}`),
        ...devices.map((device) => `  ${[labelOf(device), device.variant, device.id].filter(Boolean).join(', ')}`),
      ];
      answer({ json: { key, hostKey, machine, devices, caveats }, text: () => `${lines.join('\n')}\n` }, options);
    });
}
