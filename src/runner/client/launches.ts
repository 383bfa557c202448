import type { Client } from '../../config/config.ts';
import { caseKey } from '../../model/params.ts';
import type { Caveat } from '../../model/run.ts';
import { quote } from '../../model/text.ts';
import type { Case } from '../case.ts';
import type { Collected } from '../collect.ts';
import type { Fixture } from '../fixture.ts';
import type { Shell } from '../process/command.ts';
import { httpUrl } from '../server.ts';
import type { Accuracy } from './accuracy.ts';
import { BUSY_LIMIT, type ClientLaunch, runClient } from './client.ts';
import { MAX_RATE } from './max-rate.ts';

const MAX_CUT_OFF = 0.1;

type LaunchClient = (item: Case, client: Client, fixture: Fixture, shell: Shell) => Promise<Collected>;

export function clientLaunch(item: Case, client: Client, fixture: Fixture, { env, cwd, signal }: Shell): ClientLaunch {
  return {
    client,
    params: item.params,
    url: httpUrl('client.url', client.url ?? fixture.server?.origin ?? '', env),
    ownServer: !!fixture.server,
    apiKey: fixture.shell.env.OPENAI_API_KEY,
    directory: item.workspace ?? cwd,
    seed: Number(env.PERF_SEED),
    ownText: item.ownText,
    timeout: item.suite.timeout,
    signal,
  };
}

/** The client's timed launches in one job. */
export function openClientLaunches(caveats: Caveat[]): LaunchClient {
  /** By server start and case. Answers take long to check, so later launches on that start repeat the figure. */
  const checked = new WeakMap<object, Map<string, Accuracy | undefined>>();
  /** The latest by case, and by side and case. */
  const maxRates = new Map<string, number>();
  const warn = (text: string): void => {
    if (!caveats.some((known) => known.text === text)) caveats.push({ level: 'warning', text });
  };
  return async (item, client, fixture, shell) => {
    const [{ suite, params, search }, { cwd, log }] = [item, shell];
    const key = caseKey({ suite: suite.name, params });
    const start = fixture.server ?? fixture;
    const ofStart = checked.get(start) ?? new Map<string, Accuracy | undefined>();
    const result = await runClient({
      ...clientLaunch(item, client, fixture, shell),
      checksAnswers: !ofStart.has(key),
      search: { ...search, from: maxRates.get(cwd + key) ?? maxRates.get(key) ?? search?.from },
      progress: log.info,
    });
    // A request that fails is an error in the result. A server that died of it is noticed by the caller.
    if ('failure' in result) return result;
    const { benchmark, busy, accuracy = ofStart.get(key) } = result;
    checked.set(start, ofStart.set(key, accuracy));
    const maxRate = benchmark.metrics.find(({ metric }) => metric === MAX_RATE)?.value;
    if (maxRate) maxRates.set(key, maxRate).set(cwd + key, maxRate);
    if (accuracy) benchmark.metrics.push(accuracy.metric);
    if (busy > BUSY_LIMIT) {
      warn(
        `The built-in client could not keep up in the suite ${quote(suite.name)}, so its figures may show the client's limit and not the server's. Lower the concurrency, or \`run\` a load generator with several processes.`,
      );
    }
    if (accuracy && accuracy.cutOff > MAX_CUT_OFF) {
      warn(
        `Many answers in the suite ${quote(suite.name)} count as wrong, and were cut off at \`output\` tokens. If the model needs more to answer, raise \`output\`.`,
      );
    }
    return { sources: [{ source: 'the client', benchmarks: [benchmark] }] };
  };
}
