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
    # A host with Cloud AI 100 cards.
    # This runs a PR's code on your machine, so require approval for workflows from forks.
    runs-on: [self-hosted, linux]
    timeout-minutes: 360
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install
        # The same as the config's `build`, which builds the base.
        run: |
          [ -d .venv ] || python3 -m venv .venv
          .venv/bin/pip install -e '.[test]'
      - uses: org/perf-regression@v1
        with:
          # The node's label and its count of NSPs. Each key has a baseline of its own.
          hardware: qeff_node_16
