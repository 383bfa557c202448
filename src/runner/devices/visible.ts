import type { Device } from './device.ts';

export interface Selection {
  mine: Device[];
  /** The entry that named no device, or several, or one for the second time. It hides the entries after it. */
  invalid?: string;
}

export function entriesOf(list: string): string[] {
  return list
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** Reads a list of indices, UUIDs and unique UUID prefixes as CUDA does. A card in MIG mode stands for its first instance. */
export function select(devices: Device[], list: string, indexOf = (device: Device): number => device.index): Selection {
  const mine: Device[] = [];
  for (const entry of entriesOf(list)) {
    const starts = (id: string | undefined): boolean => id?.toLowerCase().startsWith(entry.toLowerCase()) ?? false;
    const named = /^\d+$/.test(entry)
      ? devices.filter((device) => indexOf(device) === Number(entry))
      : devices.filter(({ id, card }) => starts(id) || starts(card));
    const [first] = named;
    const oneCard = named.every(({ card }) => card && card === first?.card) && !/^MIG-/i.test(entry);
    if (!first || (named.length > 1 && !oneCard) || mine.includes(first)) return { mine, invalid: entry };
    mine.push(first);
  }
  return { mine };
}
