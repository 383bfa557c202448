# Gates real llama.cpp inference with no GPU and no download. The runner needs `llama-bench` and `node` on its PATH.
name: perf

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: perf-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  gate:
    name: gate
    runs-on: self-hosted
    timeout-minutes: 10
    permissions:
      contents: read
      actions: read # Reads the baseline.
      pull-requests: write # Posts the comment.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        with:
          working-directory: examples/llama-cpp-cpu
          config: perf-regression.yml
