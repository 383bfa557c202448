#!/usr/bin/env bash
# Installs, from conda-forge into .tools/, the programs that the real-engine tests and the workflow linters need.
set -euo pipefail
cd "$(dirname "$0")/.."

# install FOLDER PACKAGE...
install() {
  local folder=$1
  shift
  if [ "$(cat "$folder/packages" 2>/dev/null)" = "$*" ]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo 'micromamba is not on PATH. Install it: https://mamba.readthedocs.io' >&2
    exit 1
  fi
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$PWD/$folder" --override-channels --channel conda-forge "$@"
  echo "$*" >"$folder/packages"
}

install .tools act actionlint zizmor shellcheck cmark-gfm 'nodejs=24' 'llama.cpp=*=cpu*'
# Apart, so that its Python does not hide the machine's from the other tests.
install .tools/pytest pytest pytest-xdist pytest-benchmark
