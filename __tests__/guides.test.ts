import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLEAN_ENV, project, ROOT } from './support/cli.ts';
import { startHub } from './support/github/hub.ts';
import { CONFIG, expectEnd } from './support/github/story.ts';

/** Follows docs/guides.md, and puts what really happens in place of each output. `--update` rewrites the page. */

const PAGE = join(ROOT, 'docs/guides.md');
const RUNNER = { RUNNER_NAME: 'gpu-box' };
const BLOCK = /^```(console|yaml)\n(.*?)^```$/gms;
const QUOTE = /^>.*(\n>.*)*/m;

const example = (path, job) => parse(readFileSync(join(ROOT, 'examples', path), 'utf8')).jobs[job];

/** Hides the time that a run took, and the detected hardware. */
const steady = (text) =>
  text.replace(/(?<=\(| · )[\d.]+ (s|min)(?=\)| of \w+ time|$)/gm, '…').replace(/^.*(?=: against )/gm, '…');

/** The part of a comment above the fold, without its links. */
const aboveFold = (comment) =>
  comment
    .replace(/<!--.*?-->/gs, '')
    .split('<details>')[0]
    .replace(/ · perf-regression.*/, '')
    .trim();

const firstLine = (comment) => aboveFold(comment).split('\n')[0];

function toyRepository() {
  const folder = project({
    'bin/perf-regression': `#!/bin/sh\nexec '${process.execPath}' '${join(ROOT, 'dist/cli.js')}' "$@"\n`,
  });
  const env = { ...CLEAN_ENV, ...RUNNER, PATH: folder.path('bin') + delimiter + CLEAN_ENV.PATH };
  execFileSync('bash', ['-c', 'mkdir toy; cd toy; "$0"', join(ROOT, 'examples/guides/make-repo.sh')], {
    cwd: folder.dir,
    env,
  });
  const shell = (command) => spawnSync('bash', ['-c', command], { cwd: folder.path('toy'), env, encoding: 'utf8' });
  return { ...folder, shell };
}

function transcript(toy, block) {
  const commands = block.split('\n').filter((line) => line.startsWith('$ '));
  return commands.map((line) => {
    const { status, stdout, stderr } = toy.shell(line.slice(2));
    expect(status, `${line}\n${stderr}`).toBe(stdout.includes('❌') && !line.includes('$?') ? 1 : 0);
    return `${line}\n${steady(stdout)}`;
  });
}

async function redPull({ hub, at }) {
  await hub.push(at('main')).job();
  const pull = hub.openPull(at('my-pr'));
  expectEnd(await pull.job({}, { env: RUNNER }), 'regressed');
  return pull;
}

/** What happens on GitHub in the guides that quote it. `steps` are the inputs that the guide shows. */
const STORIES = {
  'A red check on my PR': async (world) => aboveFold((await redPull(world)).comment),

  async 'Accept a slowdown'(world) {
    const pull = await redPull(world);
    const job = expectEnd(await pull.label('perf-accepted').job(), 'accepted');
    expect(job.log).not.toContain('{"tpot_us"');
    return firstLine(pull.comment);
  },

  async 'Nightly with bisect'({ hub, at, steps: [inputs] }) {
    const { permissions } = example('nightly/workflow.yml', 'nightly');
    await hub.push(at('v1.0.0')).job();
    hub.commit();
    const pull = hub.openPull(at('main'));
    pull.merge({ message: 'Sync after every token' });
    hub.commit();
    expectEnd(await hub.trigger('schedule').job(inputs, { permissions, env: RUNNER }), 'passed');
    expect(pull.comment).toContain('slower');
    const [{ title, body }] = hub.issues;
    return `**${title}**\n\n${body.split('\n').find((line) => line.includes('Sync after'))}`;
  },

  async 'Many GPUs and forks'({ hub, at, steps }) {
    async function workflow(run) {
      for (const inputs of steps) {
        const { permissions } = example('sharded/workflow.yml', inputs.mode);
        const hardware = inputs.shard?.split(':')[0].toUpperCase() ?? '';
        await run.job({ ...inputs, hardware }, { permissions, checkout: !!hardware && run.sha, env: RUNNER });
      }
      return run;
    }
    await workflow(hub.push(at('main')));
    const pull = hub.openPull(at('my-pr'), { owner: 'stranger' });
    const run = await workflow(pull.trigger());
    expect(pull.comments).toEqual([]);
    const {
      permissions,
      steps: [poster],
    } = example('forks/comment-workflow.yml', 'comment');
    await run.complete('failure').job({ ...poster.with, hardware: '' }, { permissions, checkout: false });
    return aboveFold(pull.comment).split('\n\n')[0];
  },
};

async function quoted(title, toy, steps) {
  const hub = await startHub({ sameIds: true });
  hub.inputs = { hardware: 'H100' };
  const at = (ref) =>
    Object.fromEntries(
      [CONFIG, 'bench.sh', 'model'].map((path) => [path, toy.shell(`git show ${ref}:${path}`).stdout]),
    );
  try {
    return steady(await STORIES[title]({ hub, at, steps }))
      .replace(/^/gm, '> ')
      .replace(/ +$/gm, '');
  } finally {
    hub.close();
  }
}

async function follow(guide) {
  const title = guide.slice('## '.length, guide.indexOf('\n'));
  // real/slurm.test.ts follows this one.
  if (title === 'On a Slurm cluster') return guide;
  expect(guide, 'a guide shows its output').toMatch(/^(```console|> )/m);
  const toy = toyRepository();
  const steps = [];
  const followed = guide.replace(BLOCK, (whole, language, block) => {
    if (language === 'console') return `\`\`\`console\n${transcript(toy, block).join('')}\`\`\``;
    const [, path] = /^# (\S+)\n/.exec(block) ?? [];
    if (path) toy.write({ [`toy/${path}`]: block });
    else steps.push(...parse(block).map((step) => step.with));
    return whole;
  });
  for (const [, page] of guide.matchAll(/--html (\S+)/g)) expect(toy.read(`toy/${page}`)).toContain('tpot_us');
  const quote = QUOTE.test(guide) && (await quoted(title, toy, steps));
  return followed.replace(QUOTE, () => quote);
}

test('the guides show what their commands and workflows give', { timeout: 300_000 }, async () => {
  const [introduction, ...guides] = readFileSync(PAGE, 'utf8').split(/^(?=## )/m);
  const parts = [introduction];
  for (const guide of guides) parts.push(await follow(guide));
  await expect(parts.join('')).toMatchFileSnapshot(PAGE);
});
