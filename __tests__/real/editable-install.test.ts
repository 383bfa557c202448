import { expect } from 'vitest';
import { act } from '../support/github/act.ts';
import { CONFIG, story } from '../support/github/story.ts';

/** The environment borrows the system's pip and setuptools, since the job has no network. */
const INSTALL = '.venv/bin/python -m pip install -q --no-index --no-build-isolation -e .';

const WORKFLOW = `
on: [push, pull_request]
jobs:
  perf:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v6
      - run: /usr/bin/python3 -m venv --system-site-packages --without-pip .venv && ${INSTALL}
      - uses: org/perf-regression@v1
        with: { hardware: H100 }
      - if: always()
        run: cd / && "$GITHUB_WORKSPACE/.venv/bin/python" -c 'import engine; print("installed:", engine.SECONDS)'
`;

const engine = (seconds) => ({
  'src/engine/__init__.py': `import time
SECONDS = ${seconds}
def main():
    start = time.perf_counter()
    time.sleep(SECONDS)
    print('{"decode_ms": %f}' % (1000 * (time.perf_counter() - start)))
`,
});

story.for([
  ['installs it again', { build: INSTALL }],
  ['has no build', { pairing: 'auto' }],
])('under act, a slowdown in an editable install is red where the base %s', async ([, pairing], { hub }) => {
  hub.commit({
    ...engine(0.2),
    '.gitignore': '.venv\n*.egg-info\n__pycache__\n',
    'pyproject.toml': '[project]\nname = "engine"\nversion = "1"\nscripts = { bench = "engine:main" }\n',
    [CONFIG]: { ...pairing, suites: { decode: { run: '.venv/bin/bench' } } },
  });
  // Main has no history, so only the base's own launches can show the slowdown.
  const pull = hub.openPull(engine(0.3));
  const { code, log } = await act(hub, pull.trigger('opened'), WORKFLOW);
  expect(code, log).toBe(1);
  expect(log).toContain('verdict=regressed');
  expect(pull.comment).toMatch(/[45]\d(\.\d)?% slower/);
  expect(log).toContain('installed: 0.3');
  expect(log).not.toContain('which both sides use');
});
