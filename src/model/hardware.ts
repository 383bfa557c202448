import { slug, words } from './names.ts';

/** A detected accelerator's key has its vendor or its memory. A key that was given usually has its model. */
const GPU_KEY = words(
  'gpus?|cuda|rocm|nvidia|geforce|rtx\\w*|tesla|quadro|instinct|qualcomm|gaudi\\d?|tpu\\w*|\\d+gb|(?:\\d+x)?(?:[ahv]100|[ah]800|g?[bh][123]00|h20|a10g|a[34]0|a[456]000|l40?s?|t4|mi\\d{3}[ax]?)',
);

export function namesGpu(text: string): boolean {
  return GPU_KEY.test(slug(text));
}
