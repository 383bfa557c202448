# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [develop]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  perf:
    # A runner on a login node. Its workspace must be on a file system that the compute nodes see.
    # This runs a PR's code on your machine, so require approval for workflows from forks.
    runs-on: [self-hosted, linux]
    timeout-minutes: 240
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        env:
          SALLOC_ACCOUNT: ${{ vars.SLURM_ACCOUNT }}
          SLURM_ACCOUNT: ${{ vars.SLURM_ACCOUNT }}
        with:
          baseline-branches: develop
