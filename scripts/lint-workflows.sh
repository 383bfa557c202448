#!/usr/bin/env bash
# Checks this repository's workflows, the examples' and the shell scripts.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-tools.sh
export PATH="$PWD/.tools/bin:$PATH"

workflows=(.github/workflows/*.yml examples/*/*workflow.yml)
actionlint -config-file .github/actionlint.yaml "${workflows[@]}"
zizmor --offline --quiet --config .github/zizmor.yml "${workflows[@]}"
shellcheck .ci/run scripts/*.sh scripts/slurm/*.sh examples/*/*.sh
