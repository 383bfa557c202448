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
    # The pool may mix H100 PCIe, NVL and SXM: each gets a baseline of its own.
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
      - name: Build
        run: |
          python3 scripts/build_wheel.py --cuda_architectures native
          pip install -e .
      - uses: org/perf-regression@v1
