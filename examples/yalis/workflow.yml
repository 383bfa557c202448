# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [develop]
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
    runs-on: ubuntu-latest
    timeout-minutes: 240 # On a label, it waits for the run that is measuring the commit.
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
    needs: plan
    if: ${{ needs.plan.outputs.needed == 'true' }}
    # A runner on a login node. Its workspace must be on a file system that the compute nodes see.
    # This runs a PR's code on your machine, so require approval for workflows from forks.
    runs-on: [self-hosted, linux]
    timeout-minutes: 240
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: read # to list the changed files
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/perf-regression@v1
        env:
          SALLOC_ACCOUNT: ${{ vars.SLURM_ACCOUNT }}
        with:
          mode: measure
          baseline-branches: develop

  # Make this the required check. A skipped job would satisfy one, so it runs whatever became of the others.
  report:
    needs: measure
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: org/perf-regression@v1
        with:
          mode: report
          baseline-branches: develop
