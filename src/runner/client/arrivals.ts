import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { uniformDraws } from './random.ts';

/** With no `rate`, requests leave as fast as `concurrency` allows. With no `concurrency`, nothing limits the streams. */
export interface Pace {
  requests: number;
  rate?: number | undefined;
  concurrency?: number | undefined;
}

/** With no rate it is one. At a rate, that would keep a busy client from catching up with its schedule. */
const PACED_STARTS_PER_TURN = 16;

/**
 * When each request of a Poisson process is due, in milliseconds from the start. As in `vllm bench serve`, the gaps are
 * scaled so that the last is due at `requests / rate`. Every seed then offers the same load.
 */
export function dueTimes(seed: number, requests: number, rate: number): Float64Array {
  let total = 0;
  const times = uniformDraws(`${seed} arrivals`, requests).map((draw) => {
    total -= Math.log(draw);
    return total;
  });
  return times.map((time) => ((time / total) * 1000 * requests) / rate);
}

/**
 * Sends each request when it is due and fewer than `concurrency` are in flight, and gives the answers in the order of
 * the requests. `due` is by `performance.now()`, and undefined with no rate. The first failure rejects, and the caller
 * then aborts `signal`.
 */
export function dispatch<Answer>(
  { requests, rate, concurrency = Infinity }: Pace,
  seed: number,
  signal: AbortSignal,
  send: (request: number, due: number | undefined) => Promise<Answer>,
): Promise<Answer[]> {
  const offsets = rate === undefined ? undefined : dueTimes(seed, requests, rate);
  const started = performance.now();
  const answers = new Array<Answer>(requests);
  let answered = 0;
  let onAnswer: (() => void) | undefined;
  return new Promise((resolve, reject) => {
    const sendAll = async (): Promise<void> => {
      for (let request = 0; request < requests; request++) {
        const due = offsets && started + (offsets[request] ?? 0);
        // A timer can fire early.
        while (due && performance.now() < due) await sleep(due - performance.now(), undefined, { signal });
        if (request - answered >= concurrency) await new Promise<void>((free) => (onAnswer = free));
        // Opening every connection at once would add the client's own work to the first wave's latency.
        if (!due || request % PACED_STARTS_PER_TURN === 0) await nextTurn();
        signal.throwIfAborted();
        send(request, due).then((answer) => {
          answers[request] = answer;
          if (++answered === requests) resolve(answers);
          onAnswer?.();
        }, reject);
      }
    };
    sendAll().catch(reject);
  });
}
