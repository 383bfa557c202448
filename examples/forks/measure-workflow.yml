# Measures and gates every PR. A PR from a fork or from Dependabot gets a token that cannot comment, so
# comment-workflow.yml posts for it. Make the `gate` job the required check.
#
# This runs a fork's code on your runner. Use runners that are thrown away after each job, and require approval for
# all outside contributors under Settings > Actions.
name: perf

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

# A push cancels its PR's older run. Label events have a group of their own, so they never cancel a measurement.
concurrency:
  group: perf-${{ github.event.pull_request.number || github.run_id }}-${{ github.event.label && 'label' || 'measure' }}
  cancel-in-progress: true

jobs:
  gate:
    name: gate
    runs-on: [self-hosted, gpu]
    timeout-minutes: 60
    permissions:
      contents: read
      actions: read # Reads the baseline.
      pull-requests: read # Reads who added the label that accepts a slowdown.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        with:
          comment: never
          # Measures a suspect beside the base commit. Where the code needs building, set `build` in its place.
          pairing: auto
