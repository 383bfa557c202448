# Posts the comment for measure-workflow.yml. GitHub runs the copy on the default branch, with a token that can write.
name: perf comment

# This trigger is dangerous when a job runs what the PR supplied. This one checks nothing out, and reads the PR's
# results only as data.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [perf]
    types: [completed]

permissions: {}

jobs:
  comment:
    name: comment
    if: ${{ github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled' }}
    # One report at a time for a commit, so that they are posted in order.
    concurrency:
      group: perf-comment-${{ github.event.workflow_run.head_sha }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      actions: read # Reads the results.
      pull-requests: write # Posts the comment.
    steps:
      - uses: org/perf-regression@v1
        with:
          mode: report
          # The gate is the job in the other workflow.
          fail-on: never
