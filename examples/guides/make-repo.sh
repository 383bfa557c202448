#!/usr/bin/env bash
# Makes the toy repository of docs/guides.md in the current folder, which must be empty.
# Its benchmark only prints a number that follows from the seed, so the guides' output is the same everywhere.
set -euo pipefail
[ -z "$(ls -A)" ] || { echo 'Run this in an empty folder.' >&2 && exit 2; }
# Fixed authors and dates give fixed commit ids.
export GIT_{AUTHOR,COMMITTER}_{NAME=toy,EMAIL=toy@example.com,DATE=2026-01-01T00:00Z}

commit() {
  git add --all
  git -c commit.gpgsign=false commit --quiet --allow-empty --no-verify --message "$1"
}

git init --quiet --initial-branch main
mkdir .github
cat >.github/perf-regression.yml <<'END'
pairing: auto
suites:
  decode:
    run: bash bench.sh
END
cat >bench.sh <<'END'
# The time in `model`, in microseconds, with up to 2% of noise.
time=$(<model)
echo "{\"tpot_us\": $((time + PERF_SEED % (time / 50)))}"
END
echo 10000 >model
commit 'Add the decoder'
git tag v1.0.0
commit 'Fix a typo'
echo 12000 >model
commit 'Sync after every token'
commit 'Update the docs'
git switch --quiet --create my-pr
echo 13500 >model
commit 'Check for NaN'
git switch --quiet main

# 30 runs in the format of github-action-benchmark, of a steady benchmark and a noisy one.
runs=
seed=1
for run in {1..30}; do
  seed=$((seed * 75 % 65537))
  runs+="${runs:+,}{\"commit\": {\"id\": \"$((1000000 + run))\"}, \"date\": $((1767225600000 + run * 86400000)),
    \"tool\": \"customSmallerIsBetter\", \"benches\": [
    {\"name\": \"decode\", \"unit\": \"us\", \"value\": $((10000 + seed % 200))},
    {\"name\": \"load\", \"unit\": \"ms\", \"value\": $((900 + seed % 500))}]}"
done
echo "window.BENCHMARK_DATA = {\"entries\": {\"toy\": [$runs]}}" >data.js
