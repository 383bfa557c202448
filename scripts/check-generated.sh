#!/usr/bin/env bash
# Fails unless dist/, the config's JSON Schema and the generated docs, as git has them, equal a fresh build.
set -euo pipefail
cd "$(dirname "$0")/.."
npm run --silent bundle
npm run --silent docs

# Unlike `git diff`, this also lists new files.
stale=$(git status --porcelain --untracked-files=all --ignored -- dist config.schema.json docs/reference.md docs/formats.md)
if [ -n "$stale" ]; then
  printf 'These differ from a fresh build. Run "npm run bundle && npm run docs" and commit them:\n%s\n' "$stale" >&2
  exit 1
fi
