import { expect, test } from 'vitest';
import { suggestBuild } from '../../src/init/build.ts';

test.for([
  ['README.md', './bench', undefined],
  ['pyproject.toml CMakeLists.txt Makefile', 'python bench.py', /^pip install -e \.$/],
  ['requirements.txt', 'python bench.py', /^pip install -r requirements.txt$/],
  ['setup.py', '.venv/bin/python bench.py', /-m venv .venv\n.venv\/bin\/pip install -e \.$/, true],
  ['pyproject.toml uv.lock', 'uv run bench.py', /^uv sync/, true],
  ['pyproject.toml CMakeLists.txt', './build/bin/bench', /ccache.*cmake --build build/s, true],
  ['CMakeLists.txt Makefile', './bench.sh', /cmake -B build/],
  ['Cargo.toml', 'target/release/bench', /^cargo build --release$/, true],
  ['Makefile', './bench', /^make -j/],
])('a repository with %s that runs %s is built by %s', ([files, run, build, certain = false]) => {
  const found = suggestBuild((path) => files.split(' ').includes(path), run);
  expect(found && [found.lines.join('\n'), found.certain]).toEqual(build && [expect.stringMatching(build), certain]);
});
