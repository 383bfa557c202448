// The product's judge behind the accuracy scorer's interface. `npm run bundle` makes the module that it imports.
import { ATTEMPTS, DEFAULT_THRESHOLD, judge, worseFactor } from '../dist/judge.js';

/** The indices of the series that fail the gate. Each is a case of its own, since the scorer relaunches them singly. */
export default function failing(series, remeasure) {
  return series.flatMap(({ better, history, value }, index) => {
    const threshold = worseFactor(DEFAULT_THRESHOLD, better);
    const attempts = [value];
    const evidence = [{ better, threshold, history, steps: [], launches: [], attempts }];
    while (judge(evidence)[0].outcome === 'worse') {
      const again = attempts.length < ATTEMPTS ? remeasure(index) : undefined;
      if (again === undefined) return [index];
      attempts.push(again);
    }
    return [];
  });
}
