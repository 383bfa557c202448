#!/usr/bin/env bash
# Installs, from conda-forge into .tools/, the programs that the real-engine tests and the workflow linters need.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(act actionlint zizmor shellcheck cmark-gfm 'nodejs=24' 'llama.cpp=*=cpu*')
if [ "$(cat .tools/packages 2>/dev/null)" = "${packages[*]}" ]; then exit 0; fi
if ! command -v micromamba >/dev/null; then
  echo 'micromamba is not on PATH. Install it: https://mamba.readthedocs.io' >&2
  exit 1
fi
rm -rf .tools
micromamba create --yes --quiet --prefix "$PWD/.tools" --override-channels --channel conda-forge "${packages[@]}"
echo "${packages[*]}" >.tools/packages
