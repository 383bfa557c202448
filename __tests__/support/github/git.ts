import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';

const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}`;

/** A real bare repository, so that a job's checkout agrees with what the API says. Its graph is also kept in memory. */
export function bareRepository(dir, now, { sameIds }) {
  const git = (args, input) => execFileSync('git', args, { env: ENV, input, encoding: 'utf8' }).trim();
  git(['init', '--quiet', '--bare', '--template=', dir]);
  const commits = new Map();

  /** The commit and all that it descends from, newest first. */
  function ancestors(sha) {
    const seen = new Set([sha]);
    for (const each of seen) for (const parent of commits.get(each).parents) seen.add(parent);
    return [...commits.values()].filter((commit) => seen.has(commit.sha)).reverse();
  }

  function mergeBase(a, b) {
    const ofB = new Set(ancestors(b));
    return ancestors(a).find((commit) => ofB.has(commit));
  }

  /** `changes` overlay the first parent's files. Null deletes a file; anything but text is written as JSON. */
  function commit(parents, changes, message) {
    const files = Object.fromEntries(
      Object.entries({ ...commits.get(parents[0])?.files, ...changes })
        .filter(([, content]) => content !== null)
        .map(([path, content]) => [path, typeof content === 'string' ? content : JSON.stringify(content)]),
    );
    const date = now();
    const stream = [
      `commit refs/kept/${commits.size}\nmark :1`,
      `committer Test <test@example.invalid> ${sameIds ? 1_700_000_000 + commits.size : Date.parse(date) / 1000} +0000`,
      data(message),
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}`),
      'deleteall',
      ...Object.entries(files).map(([path, text]) => {
        return `M ${text.startsWith('#!') ? 100755 : 100644} inline ${path}\n${data(text)}`;
      }),
      '\nget-mark :1\n',
    ];
    const sha = git(['--git-dir', dir, 'fast-import', '--quiet'], stream.join('\n'));
    commits.set(sha, { sha, parents, files, message, date });
    return sha;
  }

  /** What `head` changed since it left `base`. */
  function changesOf(base, head) {
    const [before, after] = [mergeBase(base, head).files, commits.get(head).files];
    const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    return Object.fromEntries(paths.map((path) => [path, after[path] ?? null]));
  }

  /** As actions/checkout does it: one commit deep, with a detached HEAD. */
  function checkOut(sha, cwd) {
    const script = `git init -q --template= && git remote add origin "file://$0" &&
      git -c maintenance.auto=false fetch -q --depth=1 origin "$1:refs/remotes/job" && git checkout -q --detach "$1"`;
    return promisify(execFile)('sh', ['-c', script, dir, sha], { cwd, env: ENV });
  }

  const tag = (name, sha) => git(['--git-dir', dir, 'update-ref', `refs/tags/${name}`, sha]);

  return { tag, commits, ancestors, mergeBase, commit, changesOf, checkOut };
}
