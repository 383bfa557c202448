# Spreads the matrix over four H100 runners and two A100 runners, and posts one comment.
# Make the `report` job the required check.
name: perf

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  schedule:
    - cron: "17 3 * * 1" # Renews the baseline while main is quiet.

permissions: {}

# A push cancels its PR's older run. Any other run has a group of its own, so a label never cancels a measurement.
concurrency:
  group: perf-${{ !github.event.label && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # Finds out whether there is anything to launch, so that a label which changes nothing costs no GPU and no build.
  plan:
    name: plan
    runs-on: ubuntu-latest
    timeout-minutes: 90 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # to read the commit's results so far
      pull-requests: read # to list the changed files
    outputs:
      needed: ${{ steps.plan.outputs.needed }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: plan
        uses: org/perf-regression@v1
        with:
          mode: plan

  measure:
    name: measure ${{ matrix.gpu }} ${{ matrix.shard }}
    needs: plan
    if: ${{ needs.plan.outputs.needed == 'true' }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { gpu: h100, shard: 1/4 }
          - { gpu: h100, shard: 2/4 }
          - { gpu: h100, shard: 3/4 }
          - { gpu: h100, shard: 4/4 }
          - { gpu: a100, shard: 1/2 }
          - { gpu: a100, shard: 2/2 }
    runs-on: [self-hosted, "${{ matrix.gpu }}"]
    timeout-minutes: 60
    permissions:
      contents: read
      actions: read # Reads the baseline, to know which cases to measure again.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        with:
          mode: measure
          shard: ${{ matrix.gpu }}:${{ matrix.shard }}

  report:
    name: report
    needs: measure
    # A skipped job satisfies a required check, so this one runs whatever became of the shards.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 90 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # Reads the baselines, and the results that a label replays.
      pull-requests: write # Posts the comment.
    steps:
      - uses: org/perf-regression@v1
        with:
          mode: report
          expect: h100:4, a100:2
