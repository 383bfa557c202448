import { expect } from 'vitest';
import { config, PAIRED, testSetUps, timed, voided } from '../support/lasting-runner.ts';

const IGNORED = { '.gitignore': 'build\n.venv\n*.egg-info\n__pycache__\n' };
const CMAKE = 'cmake -B build -G Ninja >/dev/null && cmake --build build';

const cmakeLists = (fused) => `cmake_minimum_required(VERSION 3.16)
project(engine C)
option(FUSED "Fused kernels" ${fused})
add_executable(bench bench.c)
target_compile_definitions(bench PRIVATE FUSED=$<BOOL:\${FUSED}>)
`;

const kernel = (ms) => `int puts(const char *);\nint main() { puts(${ms}); }\n`;

/** Compiles at launch into the home folder, as torch's extensions do. `source` is how the cache names the kernel. */
const jit = (source, prepare = '') => ({
  'kernel.c': kernel('"100"'),
  'engine.sh': `#!/bin/bash -e
mkdir -p ~/.cache/jit; ${prepare}
printf 'rule cc\\n  command = cc $in -o $out\\nbuild kernel: cc %s\\n' ${source} > ~/.cache/jit/build.ninja
ninja -C ~/.cache/jit >&2
~/.cache/jit/kernel`,
  ...config({ build: 'true' }, { run: timed('./engine.sh') }),
});

/** Writes the wheels of `dep` 1.0, which takes 100 ms, and 2.0, which takes 150. */
const WHEELS = `mkdir ~/wheels; cd ~/wheels; for release in 1.0:100 2.0:150; do
  version=\${release%:*}; info=dep-$version.dist-info; mkdir $info; echo "MS = \${release#*:}" > dep.py; touch $info/RECORD
  printf 'Metadata-Version: 2.1\\nName: dep\\nVersion: %s\\n' $version > $info/METADATA
  printf 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n' > $info/WHEEL
  python3 -m zipfile -c dep-$version-py3-none-any.whl dep.py $info
done`;

/** The environment borrows the system's pip and setuptools, since there is no network. */
const VENV = 'python3 -m venv --system-site-packages --without-pip .venv';
const OFFLINE = (home) => ({
  PIP_NO_INDEX: '1',
  PIP_FIND_LINKS: `${home}/wheels`,
  PIP_BREAK_SYSTEM_PACKAGES: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
});

/** With no virtual environment, both sides install into the user's site. */
function requirements(before, after, python, more) {
  const install = `${python} -m pip install -q ${python === 'python3' ? '--user ' : ''}-r requirements.txt`;
  const run = timed(`${python} -c 'import dep; print(dep.MS)'`);
  return {
    prepare: ({ shell }) => shell(WHEELS),
    env: OFFLINE,
    main: { ...IGNORED, 'requirements.txt': before, ...config({ build: install }, { run }) },
    slow: { 'requirements.txt': after },
    // Main ran before 2.0 came out.
    step: `rm -rf ~/.local; ${VENV}; ${install} $(grep -qxF '${before}' requirements.txt && echo dep==1.0)`,
    ...more,
  };
}

/** An engine that uses `dep` if it is installed, and otherwise takes `ms`. */
function optional(before, after, python, ms, more) {
  const install = `${python} -m pip install -q ${python === 'python3' ? '--user ' : ''}-r requirements.txt`;
  const engine = `try: from dep import MS\nexcept ImportError: MS = ${ms}\nprint(MS)`;
  const commands = config({ build: install }, { run: timed(`${python} engine.py`) });
  return {
    prepare: ({ shell }) => shell(`${WHEELS}; ${ms === 150 ? 'rm dep-2.0-*.whl' : ''}`),
    env: OFFLINE,
    main: { ...IGNORED, 'requirements.txt': before, 'engine.py': engine, ...commands },
    slow: { 'requirements.txt': after },
    step: `rm -rf ~/.local; ${VENV}; ${install}`,
    ...more,
  };
}

function project(python, flags, more) {
  const install = `${python} -m pip install -q --no-build-isolation ${flags} .`;
  return {
    prepare: ({ shell }) => shell('mkdir ~/wheels'),
    env: OFFLINE,
    main: {
      ...IGNORED,
      'pyproject.toml': '[project]\nname = "engine"\nversion = "1"\n',
      'src/engine/__init__.py': 'MS = 100',
      ...config({ build: install }, { run: timed(`${python} -c 'import engine; print(engine.MS)'`) }),
    },
    slow: { 'src/engine/__init__.py': 'MS = 150' },
    step: `${VENV}; ${install}`,
    check: ({ shell }) => expect(shell(`${python} -c 'import engine; print(engine.MS)'`)).toBe('150\n'),
    ...more,
  };
}

/** As in the manual. */
const PREBUILT =
  '.venv/bin/python -m pip install --force-reinstall --no-deps --no-index --find-links "$WHEELS_URL/$PERF_COMMIT/" dep';

const builtOnce = (_, { log }, through) => expect(log.match(/^Building /gm)).toHaveLength(through === 'cli' ? 2 : 1);

testSetUps({
  'a CMake option that is turned off': {
    main: {
      ...IGNORED,
      'CMakeLists.txt': cmakeLists('ON'),
      'bench.c': kernel('FUSED ? "100" : "150"'),
      ...config({ build: CMAKE }, { run: timed('build/bench') }),
    },
    slow: { 'CMakeLists.txt': cmakeLists('OFF') },
    step: CMAKE,
    clean: true,
    ab: PAIRED,
    check: builtOnce,
  },
  'kernels that ninja compiles at launch': { main: jit('"$PWD/kernel.c"'), slow: { 'kernel.c': kernel('"150"') } },
  'kernels in a cache that goes by time alone': {
    main: jit('kernel.c', 'ln -sf "$PWD/kernel.c" ~/.cache/jit'),
    slow: { 'kernel.c': kernel('"150"') },
    check: ({ shell }) => expect(shell('./engine.sh')).toBe('150\n'),
  },
  'a pin that is loosened, in a virtual environment': requirements('dep==1.0', 'dep>=1.0', '.venv/bin/python', {
    ab: PAIRED,
  }),
  'a pin that is loosened, in a shared Python': requirements('dep==1.0', 'dep>=1.0', 'python3', {
    expected: voided(/measured with `dep` 2\.0.*the base's 1\.0/),
  }),
  'a lower bound that is raised': requirements('dep>=1.0', 'dep>=2.0', '.venv/bin/python', {
    expected: voided(/both sides have `dep` 2\.0, where the baseline has 1\.0/),
    ab: { verdict: 'error', notes: expect.stringMatching(/both sides have `dep` 2\.0/) },
  }),
  'a new package that the engine picks up': optional('pip', 'pip\ndep', '.venv/bin/python', 100, {
    expected: voided(/the base imported `dep`/),
  }),
  'a new package that only the head imports': optional('pip', 'pip\ndep', '.venv/bin/python', 100, {
    main: { ...optional('pip', '', '.venv/bin/python', 100).main, 'engine.py': 'print(100)' },
    slow: { 'requirements.txt': 'pip\ndep', 'engine.py': 'import dep; print(100)' },
    host: '140',
    expected: { verdict: 'passed', method: 'paired' },
  }),
  'a package that is dropped, in a shared Python': optional('pip\ndep', 'pip', 'python3', 150, {
    expected: voided(/measured with `dep` absent/),
  }),
  'an editable install in a virtual environment': project('.venv/bin/python', '-e', { check: builtOnce }),
  'an editable install in a shared Python': project('python3', '--user -e', { ab: PAIRED }),
  'a copy installed in a shared Python': project('python3', '--user', { ab: PAIRED }),
  'a wheel that was built for the commit': {
    prepare: ({ shell }) => shell(WHEELS),
    env: (home) => ({ ...OFFLINE(home), PIP_FIND_LINKS: '', WHEELS_URL: `file://${home}/published` }),
    main: {
      ...IGNORED,
      release: '1.0',
      ...config({ build: PREBUILT }, { run: timed(`.venv/bin/python -c 'import dep; print(dep.MS)'`) }),
    },
    slow: { release: '2.0' },
    // The base is published by main's job.
    step: `mkdir -p ~/published/$PERF_COMMIT; cp ~/wheels/dep-$(cat release)-*.whl ~/published/$PERF_COMMIT; ${VENV}; ${PREBUILT}`,
    clean: true,
  },
  'a copy installed in a virtual environment': project('.venv/bin/python', ''),
});
