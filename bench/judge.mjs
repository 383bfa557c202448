// The history test behind the accuracy scorer's interface. It loads the source, so it needs no build.
import { tsImport } from 'tsx/esm/api';

const { SAMPLES_TO_CONFIRM, testAgainstHistory } = await tsImport('../src/stats/history.ts', import.meta.url);
const { DEFAULT_THRESHOLD, worseFactor } = await tsImport('../src/model/units.ts', import.meta.url);

/** The indices of the series that fail the gate. Each is a case of its own, since the scorer relaunches them singly. */
export default function failing(series, remeasure) {
  return series.flatMap(({ better, history, value }, index) => {
    const threshold = worseFactor(DEFAULT_THRESHOLD, better);
    const observed = [value];
    const samples = { better, threshold, history, steps: [], launches: [], observed };
    while (testAgainstHistory(samples).outcome === 'worse') {
      const again = observed.length < SAMPLES_TO_CONFIRM ? remeasure(index) : undefined;
      if (again === undefined) return [index];
      observed.push(again);
    }
    return [];
  });
}
