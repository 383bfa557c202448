# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  perf:
    # This runs a PR's code on your machine, so require approval for workflows from forks.
    runs-on: [self-hosted, linux]
    timeout-minutes: 180
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # The install looks for the commit at which the branch left main.
          fetch-depth: 0
      - name: Install
        # The same as the config's `build`, which builds the base.
        run: |
          [ -n "$(git branch --show-current)" ] || git switch --force-create "perf-$(git rev-parse --short HEAD)"
          [ -d .venv ] || python3 -m venv .venv
          VLLM_USE_PRECOMPILED=1 .venv/bin/pip install -e '.[bench]'
      - uses: org/perf-regression@v1
