import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { historyPage } from '../src/comment/page/html.ts';
import { chartSteps } from '../src/steps/recorded.ts';
import { sample } from './page-sample.ts';

// bench/page.ts bundles this and starts it afresh for each figure: a real run calls `historyPage` once, cold.
const [models, file = '', gpus = 1] = process.argv.slice(2);
const { report, charts } = sample(Number(models), Number(gpus));
globalThis.gc?.();
// The collector's threads finish sweeping meanwhile.
await setTimeout(200);
const [cpu, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
writeFileSync(
  file,
  historyPage(report, charts, chartSteps(charts), { repositoryUrl: 'https://git.example/org/engine' }),
);
const { user, system } = process.cpuUsage(cpu);
console.log(JSON.stringify({ cpu: (user + system) / 1000, memory: (process.memoryUsage.rss() - memory) / 2 ** 20 }));
