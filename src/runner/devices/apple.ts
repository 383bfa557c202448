import * as z from 'zod';
import { figureOf, type Inventory, type Vendor } from './device.ts';
import { jsonOf } from './probe.ts';

export const apple: Vendor = {
  filters: [],
  async detect(probe): Promise<Inventory | undefined> {
    const answer = await probe.run(
      'system_profiler',
      'SPHardwareDataType',
      'SPDisplaysDataType',
      'SPSoftwareDataType',
      '-json',
    );
    if (answer.missing) return undefined;
    const profile = jsonOf(answer, z.record(z.string(), z.array(z.record(z.string(), z.unknown()))));
    const fact = (section: string, field: string): string | undefined => profile[section]?.[0]?.[field]?.toString();
    const name = fact('SPHardwareDataType', 'chip_type') ?? fact('SPDisplaysDataType', 'sppci_model');
    if (!name?.startsWith('Apple ')) return undefined;
    const memoryGB = figureOf(fact('SPHardwareDataType', 'physical_memory'));
    // One chip is sold with several counts. A virtual machine gives none.
    const cores = figureOf(fact('SPDisplaysDataType', 'sppci_cores'));
    return {
      devices: [
        {
          vendor: 'apple',
          index: 0,
          id: '0',
          name,
          memoryMiB: memoryGB ? memoryGB * 1024 : null,
          variant: cores ? `${cores}-core GPU` : undefined,
        },
      ],
      // Metal and its driver come with the system.
      driver: fact('SPSoftwareDataType', 'os_version'),
    };
  },
  confine: () => ({}),
};
