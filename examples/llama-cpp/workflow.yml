# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [master]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  perf:
    # This runs a PR's code on your machine, so require approval for workflows from forks.
    runs-on: [self-hosted, linux]
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build
        # The same as the config's `build`, which builds the base.
        run: |
          cmake -B build -DGGML_CUDA=ON -DCMAKE_BUILD_TYPE=Release
          cmake --build build --target llama-bench --parallel "$(nproc)"
      - uses: org/perf-regression@v1
