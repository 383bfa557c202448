/** The status of a row, in the order in which a reader should meet them. */
export const STATUSES = [
  'failed',
  'regressed',
  'incomparable',
  'missing',
  'unsure',
  'improved',
  'new',
  'info',
  'unchanged',
  'skipped',
  'removed',
] as const;
export type Status = (typeof STATUSES)[number];
