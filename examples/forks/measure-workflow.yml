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

# A push cancels its PR's older run. Any other run has a group of its own, so a label never cancels a measurement.
concurrency:
  group: perf-${{ !github.event.label && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # Finds out whether there is anything to launch, so that a label which changes nothing costs no GPU and no build.
  plan:
    name: plan
    runs-on: ubuntu-latest
    timeout-minutes: 60 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # to read the commit's results so far
      pull-requests: read # to list the changed files
    outputs:
      needed: ${{ steps.plan.outputs.needed }}
    steps:
      - id: plan
        uses: org/perf-regression@v1
        with:
          mode: plan

  measure:
    name: measure
    needs: plan
    if: ${{ needs.plan.outputs.needed == 'true' }}
    runs-on: [self-hosted, gpu]
    timeout-minutes: 60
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
          # Measures a suspect beside the base commit. Where the code needs building, set `build` in its place.
          pairing: auto

  gate:
    name: gate
    needs: measure
    # A skipped job satisfies a required check, so this one runs whatever became of the others.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      actions: read # Reads the baseline, and the results that a label replays.
      pull-requests: read # Reads who added the label that accepts a slowdown.
    steps:
      - uses: org/perf-regression@v1
        with:
          mode: report
          comment: never
