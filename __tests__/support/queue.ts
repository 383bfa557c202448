import { dueTimes } from '../../src/runner/client/arrivals.ts';

/** A server with `slots` that each hold a request for `serviceMs`. The first token comes as a request gets its slot. */
export interface Queue {
  slots: number;
  serviceMs: number;
  ttftMs: number;
}

export function waits({ slots, serviceMs }: Queue, due: Float64Array): Float64Array {
  const free = new Float64Array(slots);
  return due.map((time, request) => {
    const start = Math.max(time, free[request % slots] ?? 0);
    free[request % slots] = start + serviceMs;
    return start - time;
  });
}

/** The rate at which nine in ten of 200,000 Poisson arrivals wait at most `ttftMs`. It shares no code with the search. */
export function trueMaxRate(queue: Queue): number {
  const atOne = dueTimes(1, 200_000, 1);
  let [low, high] = [0, (1000 * queue.slots) / queue.serviceMs];
  for (let round = 0; round < 10; round++) {
    const rate = (low + high) / 2;
    const late = waits(
      queue,
      atOne.map((time) => time / rate),
    ).filter((wait) => wait > queue.ttftMs).length;
    if (late <= atOne.length / 10) low = rate;
    else high = rate;
  }
  return (low + high) / 2;
}
