import { arch, cpus } from 'node:os';
import type { Probe } from './probe.ts';

export function localCpu(): string {
  const model = cpus()[0]?.model.replace(/\s+/g, ' ').trim();
  return model && model !== 'unknown' ? model : `${arch()} CPU`;
}

/** The CPU that the prefix leads to. Undefined when it cannot be read there. */
export async function remoteCpu(probe: Probe): Promise<string | undefined> {
  const { stdout } = await probe.run('cat', '/proc/cpuinfo');
  const values = (field: string): string[] => {
    const found = [...stdout.matchAll(new RegExp(`^${field}[ \\t]*:[ \\t]*(\\S.*)`, 'gm'))];
    return [...new Set(found.map(([, value = '']) => value.replace(/\s+/g, ' ').trim()))];
  };
  // Most Arm kernels give only the numbers of the cores' designs.
  const parts = values('CPU part').sort();
  const arm = parts.length > 0 ? `Arm ${values('CPU implementer').sort().join('+')} ${parts.join('+')}` : undefined;
  return values('model name')[0] ?? values('Hardware')[0] ?? arm;
}
