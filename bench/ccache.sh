#!/usr/bin/env bash
# Times a CMake project's builds under the manual's ccache set-up: the head with an empty cache, then each side of `ab`.
# Usage: bench/ccache.sh SOURCE_FOLDER FILE_TO_EDIT [CMAKE_FLAGS...]
set -euo pipefail
cli=$(realpath "$(dirname "$0")/../dist/cli.js")
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cp -r "$1" "$home/project"
cd "$home/project"
export CCACHE_DIR=$home/ccache TIMES=$home/times

cat >build.sh <<END
export CCACHE_BASEDIR=\$PWD CCACHE_NOHASHDIR=1 TIMEFORMAT="\${PWD##*/}: %1R s, CPU %1U + %1S s"
ccache --zero-stats
{ time { cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache ${*:3} &&
  cmake --build build; } >/dev/null 2>&1; } 2>>"\$TIMES"
ccache --show-stats | grep -m1 Hits >>"\$TIMES"
END
cat >perf.yml <<'END'
build: bash -e build.sh
suites: { s: { run: "cat build/CMakeCache.txt >/dev/null; echo '{\"ms\": 1}'" } }
END
echo build >>.gitignore
git() { command git -c user.name=bench -c user.email=bench@example.invalid "$@"; }
git init -q && git add . && git commit -qm base
echo 'int changed_by_the_head;' >>"$2"
git commit -qam head

bash -e build.sh >/dev/null
node "$cli" ab HEAD~1 --config perf.yml --hardware host >/dev/null
echo 'The workspace, the copy of the head, and the base:'
cat "$TIMES"
