import type { Config } from '../../config/config.ts';
import { InputError } from '../../model/errors.ts';
import { count } from '../../model/numbers.ts';
import { quote } from '../../model/text.ts';
import type { DeviceSet, DeviceSetOptions, Watched } from '../devices/device-set.ts';
import { openDeviceSet } from '../devices/open.ts';
import { openProbe, outputOf } from '../devices/probe.ts';
import type { Journal } from '../process/journal.ts';
import { type Allocation, withAllocation } from './allocation.ts';
import { slurmTool } from './jobs.ts';

/** Each sample is a job step, of which Slurm allows a job 40,000 by default. */
const SAMPLE_GAP_MS = 15_000;

/** The devices that a run measures on, and the environment and signal of its commands. */
export type OpenDevices = Pick<DeviceSetOptions, 'env' | 'signal'> & { deviceSet: DeviceSet };

/** Opens this machine's devices, or with `slurm` those of an allocation that lasts as long as `work`. */
export async function withDevices<T>(
  { slurm, health, 'probe-prefix': probePrefix }: Config,
  given: Omit<DeviceSetOptions, 'health'> & { journal: Journal },
  work: (opened: OpenDevices) => Promise<T>,
): Promise<T> {
  const options = { ...given, health, probePrefix };
  if (!slurm) return work({ ...options, deviceSet: await openDeviceSet(options) });
  // A runner that is itself a Slurm job has that job's variables, which srun would take for requests.
  const inherited = (name: string): boolean => !!given.env.SLURM_JOB_ID && /^SLURM_(?!CONF|CLUSTERS)/.test(name);
  const env = Object.fromEntries(Object.entries(given.env).filter(([name]) => !inherited(name)));
  return withAllocation(slurm, { ...given, env, cwd: process.cwd() }, async (allocation) => {
    const { signal } = allocation;
    return work({ env, signal, deviceSet: await openNodes(allocation, { ...options, env, signal }) });
  });
}

async function gpusByNode(id: string, env: NodeJS.ProcessEnv): Promise<Map<string, number>> {
  const job = await slurmTool(env, 'scontrol', '--details', 'show', 'job', id);
  const found = new Map<string, number>();
  // Such as `Nodes=gpu[07-08] CPU_IDs=0-63 Mem=0 GRES=gpu:a100:4(IDX:0-3)`.
  for (const [, nodes = '', rest = ''] of job.matchAll(/^\s+Nodes=(\S+) (CPU_IDs.*)/gm)) {
    const gpus = [...rest.matchAll(/\bgpu(?::[^:(,]+)?:(\d+)\(/g)].reduce((sum, [, some]) => sum + Number(some), 0);
    const names = await slurmTool(env, 'scontrol', 'show', 'hostnames', nodes);
    for (const name of names.trim().split('\n')) found.set(name, gpus);
  }
  return found;
}

async function openNodes({ id, nodes, variables }: Allocation, options: DeviceSetOptions): Promise<DeviceSet> {
  const { env, signal } = options;
  const gpus = await gpusByNode(id, env);
  const names = [...gpus.keys()];
  const details = await slurmTool(env, 'scontrol', 'show', 'node', names[0] ?? nodes).catch(() => '');
  // A step inherits the job's requests, which are for all its nodes or for one task. So a probe states its own.
  const stepOn = (node = ''): string =>
    `srun --jobid=${id} --overlap --nodes=1 --ntasks=1 --nodelist=${node}${gpus.get(node) ? ` --gres=gpu:${gpus.get(node)}` : ''}`;
  const inner = options.probePrefix?.replace(/^srun\b/, '') ?? '';
  let probes = 0;
  const onProbe = (): number => probes++;
  const sets = await Promise.all(
    names.map((host) =>
      openDeviceSet({ ...options, host, probePrefix: `${stepOn(host)} ${inner}`, sampleGap: SAMPLE_GAP_MS, onProbe }),
    ),
  );
  const [first] = sets;
  if (!first) throw new InputError(`Slurm names no node in ${quote(nodes)}.`);
  const joined = sets.length > 1 ? joinNodes(first, sets, !!options.hardware?.trim()) : first;
  return {
    ...joined,
    machine: Object.assign(joined.machine, { host: nodes }),
    env: { ...joined.env, ...variables, PERF_NODE: /\bNodeAddr=(\S+)/.exec(details)?.[1] ?? names[0] ?? nodes },
    // Slurm numbers a job's steps from 0.
    async countSteps(): Promise<number> {
      const answer = await openProbe(stepOn(names[0]), env, { signal }).run('printenv', 'SLURM_STEP_ID');
      return Number(outputOf(answer)) - onProbe();
    },
  };
}

/** Several nodes as one set, which is healthy when all of them are. Their clocks cannot be locked. */
function joinNodes(first: DeviceSet, sets: DeviceSet[], keyGiven: boolean): DeviceSet {
  const keyOf = (keys: string[]): string =>
    [...new Set(keys)]
      .sort()
      .map((key) => (keyGiven ? key : `${count(keys.filter((other) => other === key).length, 'node')} of ${key}`))
      .join(' + ');
  const watchFrom = async <T>([set, ...rest]: DeviceSet[], work: () => Promise<T>): Promise<Watched<T>> => {
    if (!set) return { result: await work(), fault: undefined };
    const { result: inner, fault, peakMiB } = await set.watch(() => watchFrom(rest, work));
    if (set !== first) first.caveats.push(...set.caveats.splice(0));
    return { ...inner, fault: fault ?? inner.fault, peakMiB: peakMiB && peakMiB + (inner.peakMiB ?? 0) };
  };
  return {
    ...first,
    key: keyOf(sets.map(({ key }) => key)),
    hostKey: keyOf(sets.map(({ hostKey }) => hostKey)),
    env: { ...first.env, PERF_DEVICES: '' },
    controls: undefined,
    listProcesses: async () => (await Promise.all(sets.map((set) => set.listProcesses()))).flat(),
    awaitFree: async (ours) => (await Promise.all(sets.map((set) => set.awaitFree(ours)))).find(Boolean),
    watch: (work) => watchFrom(sets, work),
  };
}
