import { detectWithAmdSmi } from './amd-smi.ts';
import type { Inventory, Vendor } from './device.ts';
import { detectWithRocmSmi } from './rocm-smi.ts';

export const amd: Vendor = {
  filters: [['ROCR_VISIBLE_DEVICES'], ['HIP_VISIBLE_DEVICES', 'CUDA_VISIBLE_DEVICES']],
  // amd-smi is the successor, and the only one that tells of throttling.
  async detect(probe): Promise<Inventory | undefined> {
    const inventory = (await detectWithAmdSmi(probe)) ?? (await detectWithRocmSmi(probe));
    if (!inventory || probe.queues) return inventory;
    const version = /^\d+(?:\.\d+)+/.exec((await probe.run('hipconfig', '--version')).stdout)?.[0];
    return { ...inventory, toolkit: version && `HIP ${version}` };
  },
  // The last two count among the devices that the first leaves, so inherited values must not stand.
  confine(mine): Record<string, string> {
    const renumbered = [...mine.keys()].join();
    return {
      // The runtime may number the cards differently from the tools.
      ROCR_VISIBLE_DEVICES: mine.map(({ id }) => id).join(),
      HIP_VISIBLE_DEVICES: renumbered,
      CUDA_VISIBLE_DEVICES: renumbered,
    };
  },
};
