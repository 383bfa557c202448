#!/usr/bin/env bash
# Commits the toy decoder, leaves a debugging check on in a second commit, and prints the comment that such a PR would get.
set -euo pipefail
example=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/toy/.github"
cd "$work/toy"

commit() {
  git add --all
  git -c user.name=demo -c user.email=demo@example.com -c commit.gpgsign=false commit --quiet --no-verify --message "$1"
}

git init --quiet --initial-branch main
cp "$example/decode.mjs" .
cp "$example/perf-regression.yml" .github/
commit 'Add the decoder'
git switch --quiet --create debug
sed 's/CHECK_FOR_NAN = false/CHECK_FOR_NAN = true/' "$example/decode.mjs" >decode.mjs
commit 'Check for NaN'

printf 'Measuring both commits in pairs, and profiling the slower case...\n\n' >&2
status=0
node "$example/../../dist/cli.js" ab main debug --markdown 2>"$work/log" || status=$?
if [ "$status" != 1 ]; then
  cat "$work/log" >&2
  echo "The gate should have failed with exit code 1, and gave $status." >&2
  exit 1
fi
