import { type Device, knownOf } from './device.ts';

export interface AmdCard {
  index: number;
  /** Old versions give only a number here. */
  name: string | undefined;
  pciId: string | undefined;
  serial: string | undefined;
  memoryMiB: number | undefined;
}

/** What either of AMD's tools says of a card, as a device. */
function amdDevice({ index, name, pciId, serial, memoryMiB }: AmdCard): Device {
  const model = knownOf(name)?.match(/^(?!0x).+/)?.[0] ?? `GPU ${knownOf(pciId) ?? 'of unknown model'}`;
  const digits = /^0x(?!0+$|f+$)([\da-f]+)$/i.exec(serial ?? '')?.[1];
  return {
    vendor: 'amd',
    index,
    // The form that ROCR_VISIBLE_DEVICES takes.
    id: digits ? `GPU-${digits.toLowerCase().padStart(16, '0')}` : String(index),
    name: /\bAMD\b/.test(model) ? model : `AMD ${model}`,
    memoryMiB: memoryMiB ?? null,
  };
}

/** The partitions of one card share its serial, which then names none of them. */
export function amdDevices(cards: AmdCard[]): Device[] {
  const isShared = ({ serial }: AmdCard): boolean => cards.filter((other) => other.serial === serial).length > 1;
  return cards.map((card) => amdDevice(isShared(card) ? { ...card, serial: undefined } : card));
}
