export const FORMAT_NAMES: readonly string[] = ['native', 'llama-bench'];
