export { NOISE_RUNS, SAMPLES_TO_CONFIRM } from './history.ts';
