/** The tuned constants of the history test. docs/figures.md gives what each heuristic is worth. */

/** A suspect must exceed the limit in this many samples: the planned launches, and each retry. */
export const SAMPLES_TO_CONFIRM = 3;

/** Enough changes for a stable median, and few enough to follow a benchmark that has become noisier or quieter. */
export const NOISE_RUNS = 50;

/** In median changes between runs: about 1.4 standard deviations, which is enough since a suspect is retried. */
export const CHANGES_IN_NOISE = 1.5;

/** In median absolute deviations of the latest runs, which notice sooner that a series has become noisy. */
export const MADS_IN_NOISE = 2;

/** Among a few values, a spread of more than this many median absolute deviations is due to one outlier. */
export const OUTLIER_MADS = 8;

/** One reverted step may be a commit and its revert. This many mean that the hosts differ. */
export const MIN_REVERTED_STEPS = 2;

/** The median of seven runs tolerates three outliers. */
export const CENTER_RUNS = 7;

/** A latest run that is a little worse than the median is as likely noise as a change, so it counts half. */
export const LATEST_RUN_WEIGHT = 0.5;

/** A gain that no retry confirmed must last this many runs. Believing a false one would turn the next PR red. */
export const GAIN_RUNS = 3;

/** Where results are only read, the next run is the only retry there is. */
export const READ_ONLY_GAIN_RUNS = 2;

/** One slow spell may be a slowdown and its fix. This many, at the same value, are a second mode. */
export const MIN_SLOW_MODE_COUNT = 2;

/** How far back a slow mode is remembered. A longer memory also excuses the return of slowdowns that were fixed. */
export const SLOW_MODE_RUNS = 2 * CENTER_RUNS;

/** Values within this ratio belong to the same mode. */
export const SAME_MODE_RATIO = 1.01;
