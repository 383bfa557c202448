import type { Device } from './device.ts';

/** The sizes in GB that cards are sold with. */
const SIZES = [2, 3, 4, 5, 6, 8, 10, 11, 12, 16, 20, 24, 32, 40, 48, 64, 72, 80, 94, 96, 128, 141, 180, 192, 256, 288];

/** ECC and the driver reserve up to this share of a card's memory. */
const RESERVED = 1 / 8;

/** The size on the box. What a tool reports moves with ECC and the driver, and would orphan the baseline. */
function nominalGB(memoryMiB: number): number {
  const reported = memoryMiB / 1024;
  return SIZES.find((size) => reported <= size * 1.005 && reported >= size * (1 - RESERVED)) ?? Math.ceil(reported);
}

function modelOf({ vendor, name, memoryMiB, variant }: Device): string {
  // Apple reports the size on the box already.
  const size = memoryMiB && (vendor === 'apple' ? memoryMiB / 1024 : nominalGB(memoryMiB));
  const memory = size && !/\d ?GB\b/i.test(name) ? `${size}GB` : '';
  return [name, memory, variant].filter(Boolean).join(' ');
}

/** `2x NVIDIA H100 PCIe 80GB`. The order of the devices does not matter. */
export function keyOf(devices: Device[]): string {
  const models = devices.map(modelOf).sort();
  return [...new Set(models)]
    .map((model) => {
      const count = models.filter((other) => other === model).length;
      return count > 1 ? `${count}x ${model}` : model;
    })
    .join(' + ');
}
