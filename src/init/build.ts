/** A `build` for a repository, from the files at its root. */
export interface SuggestedBuild {
  lines: string[];
  /** The benchmark command names what this build makes, so it is no guess. */
  certain: boolean;
}

export const VENV = '[ -d .venv ] || python3 -m venv .venv';

/** The base is built from clean, so a compiler cache saves most of its time. */
const CCACHE = 'if command -v ccache; then export CMAKE_{C,CXX,CUDA}_COMPILER_LAUNCHER=ccache; fi';
const CORES = '"$(getconf _NPROCESSORS_ONLN)"';
const CMAKE = [CCACHE, 'cmake -B build -DCMAKE_BUILD_TYPE=Release', `cmake --build build --parallel ${CORES}`];

/** What `pip install` takes to install a repository and its requirements. */
export function pipArguments(has: (path: string) => boolean): string[] {
  return [
    ...(has('requirements.txt') ? ['-r requirements.txt'] : []),
    ...(has('pyproject.toml') || has('setup.py') ? ['-e .'] : []),
  ];
}

/** `has` tells whether the repository holds a path. A Python package builds its own extensions, so it comes first. */
export function suggestBuild(has: (path: string) => boolean, run = ''): SuggestedBuild | undefined {
  const pip = pipArguments(has).join(' ');
  const systems: [present: unknown, lines: string[], usedBy?: RegExp][] = [
    [has('uv.lock'), ['uv sync --locked'], /\buv run\b|\.venv\//],
    [pip, run.includes('.venv/') ? [VENV, `.venv/bin/pip install ${pip}`] : [`pip install ${pip}`], /\.venv\//],
    [has('CMakeLists.txt'), CMAKE, /(^|\s)(\.\/)?build\//],
    [has('Cargo.toml'), ['cargo build --release'], /\btarget\/release\//],
    [has('go.mod'), ['go build ./...']],
    [has('package-lock.json'), ['npm ci', 'npm run build --if-present']],
    [has('Makefile'), [`make -j ${CORES}`]],
  ];
  const found = systems.flatMap(([present, lines, usedBy]) => (present ? { lines, certain: !!usedBy?.test(run) } : []));
  return found.find(({ certain }) => certain) ?? found[0];
}
