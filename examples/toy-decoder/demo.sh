#!/usr/bin/env bash
# Records the toy decoder as the baseline, turns off its KV cache, and prints the comment that such a PR would get.
set -euo pipefail
example=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

gate() { node "$example/../../dist/cli.js" run --config "$example/perf-regression.yml" "$@" 2>log; }
fail() { cat log >&2; echo "$1" >&2; exit 1; }

echo 'Recording the baseline...' >&2
cp "$example/decode.mjs" .
gate --save >>log || fail 'The baseline could not be recorded.'

printf 'Measuring again without the KV cache...\n\n' >&2
sed 's/KV_CACHE = true/KV_CACHE = false/' "$example/decode.mjs" >decode.mjs
status=0
gate --markdown || status=$?
[ "$status" = 1 ] || fail "The gate should have failed with exit code 1, and gave $status."
