# Queues a GPU job only when the config's `paths` and `labels` leave something to launch.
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

# A push cancels its PR's older run. A label's run has a group to itself, so it never cancels a measurement.
concurrency:
  group: perf-${{ !github.event.label && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  plan:
    name: plan
    runs-on: ubuntu-latest
    timeout-minutes: 120 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # Reads the commit's results so far.
      pull-requests: read # Lists the changed files.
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
    name: measure
    needs: plan
    if: ${{ needs.plan.outputs.needed == 'true' }}
    runs-on: [self-hosted, gpu]
    timeout-minutes: 90
    permissions:
      contents: read
      actions: read # Reads the baseline.
      pull-requests: read # Lists the changed files.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        with:
          mode: measure

  report:
    name: report
    needs: measure
    # A skipped job satisfies a required check, so this one runs whatever became of the others.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # Reads the baselines, and the results that a label replays.
      pull-requests: write # Posts the comment.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        with:
          mode: report
