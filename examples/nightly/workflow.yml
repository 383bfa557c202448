# Runs the whole matrix each night, searches any slowdown for its commit, and opens an issue.
# The config needs `build`, or `pairing: auto` if nothing has to be built.
name: perf-nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: perf-nightly

jobs:
  nightly:
    name: nightly
    runs-on: [self-hosted, gpu]
    timeout-minutes: 360 # The matrix, the bisect, and one more build.
    permissions:
      contents: read
      actions: read # Reads the baseline.
      pull-requests: write # Tells the PR that is to blame.
      issues: write # Opens the issue, and closes it.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Build the checkout here, as the config's `build` does.
      - uses: org/perf-regression@v1
        with:
          alerts: issue
          bisect: 2h
