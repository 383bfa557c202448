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

/** Starts the reason of a row that got faster while its case's answers got worse. */
export const NO_GAIN = 'no gain';
