import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { project } from '../support/cli.ts';

/** What needs no cluster. The rest is in real/slurm.test.ts. */

const slurmOf = (value) => parseConfig({ path: 'perf.yml', text: `slurm: ${value}` }, {}).slurm?.args;

test.for([
  ['-N1 --gpus=4', '-N1 --gpus=4'],
  ['[-N1, --gpus=4]', '-N1 --gpus=4'],
  ['salloc -N1', '-N1'],
  ['|\n  -N1 \\\n  --gpus=4 # all of them\n  -t 5\n', '-N1 --gpus=4 -t 5'],
  ['--account="$ACCOUNT"', '--account="$ACCOUNT"'],
  ['true', ''],
  ['false', undefined],
])('`slurm: %s` gives salloc its arguments', ([typed, args]) => {
  expect(slurmOf(typed)?.replace(/ +/g, ' ')).toBe(args);
});

test.for([
  ['srun -N1', /expected options for `salloc`/],
  ['-N1 --no-shell', /leave out `--no-shell`/],
  ['-M other', /SLURM_CLUSTERS/],
])('`slurm: %s` is refused', ([typed, message]) => {
  expect(() => slurmOf(typed)).toThrow(message);
});

test.for([
  ['srun ./bench.sh', {}, undefined],
  ['cd . && bin/srun ./bench.sh', {}, undefined],
  ['./bench.sh # not with srun any more', {}, 'login'],
  ['srun ./bench.sh', { SLURM_JOB_NODELIST: 'gpu[1-2]' }, 'gpu[1-2]'],
])('without `slurm`, %s with %j is placed on %s', async ([run, env, place]) => {
  const folder = project({
    '.github/perf-regression.yml': { suites: { decode: { run } } },
    'bin/srun': '#!/bin/sh\nexec "$@"\n',
    'bench.sh': `#!/bin/sh\necho '{"ttft_ms": 40}'\n`,
  });
  const variables = { ...env, RUNNER_NAME: 'login', PATH: `${folder.path('bin')}:${process.env.PATH}` };
  const { json } = await folder.json(['run', '--hardware', 'H100'], variables);
  const [{ placement, runners }] = json.baselines;
  expect(placement ?? runners[0]).toBe(place ?? 'separate Slurm jobs');
  expect(json.caveats.some(({ text }) => text.includes('set `slurm`'))).toBe(!place);
});
