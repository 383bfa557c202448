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
    # A runner inside TensorRT-LLM's development container, with git-lfs installed.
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
          # The build needs the precompiled kernels that are kept in Git LFS. Older branches also have submodules.
          lfs: true
          submodules: recursive
      - name: Build
        # The same as the config's `build`, which builds the base.
        run: |
          python3 scripts/build_wheel.py --cuda_architectures native --use_ccache
          pip install -e '.[devel]'
      - uses: org/perf-regression@v1
