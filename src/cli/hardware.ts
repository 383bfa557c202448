import type { Command } from 'commander';
import { labelOf } from '../runner/devices/device.ts';
import { openDeviceSet } from '../runner/devices/open.ts';
import { commandEnv } from '../runner/environment.ts';
import type { Console } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

export function addHardware(program: Command, { log, cancellation, answer }: Console): void {
  program
    .command('hardware')
    .description('show the hardware key and what was detected')
    .addOption(flags.config())
    .addOption(flags.devices())
    .addOption(flags.json())
    .action(async (options: ConfigFlags & { devices?: string; json?: boolean }) => {
      const { health, 'probe-prefix': probePrefix } = configFrom(options);
      const env = commandEnv(process.env);
      const deviceSet = await openDeviceSet({
        devices: options.devices,
        probePrefix,
        health,
        env,
        log,
        signal: cancellation(),
      });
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
