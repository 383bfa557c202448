name: perf-regression
description: Benchmark a matrix on GPU runners, compare it with main, and keep one comment on the PR.
branding:
  icon: activity
  color: red

# The inputs that the config file also has take no default here, since a default would always override the file.
inputs:
  run:
    description: The benchmark command of a single suite, with no config file. An error beside the file's `suites`.
  matrix:
    description: That suite's axes as YAML, with `include` and `exclude` as in a workflow.
  results:
    description: Globs of that suite's result files, one a line. With no `run`, the files are only read.
  warmup:
    description: Launches of each case that are thrown away. Default 0.
  repeats:
    description: Launches of each case that are kept. Default 1. A case that looks slower gets more.
  timeout:
    description: The longest launch, such as `90s`. Default `30m`.
  build:
    description: The command that builds a checkout, run in its folder. Turns on pairing. Overrides the config file.
  pairing:
    description: >-
      Which cases are launched beside the base commit: `auto` for those that the history cannot clear, `always` or
      `never`. Default `auto` with `build`, else `never`. Overrides the config file.
  bisect:
    description: >-
      On a baseline branch, search a confirmed slowdown's commits for this long, such as `2h`, once the baseline is
      recorded. Default: off. Overrides the config file.
  alerts:
    description: >-
      Who is told that a baseline branch got slower. `pr`: the merged PR, when pairing shows that it alone is to blame.
      `issue`: that, and an issue, which needs `issues: write`. Or `never`.
    default: pr
  against:
    description: >-
      A ref to pair every case with, in place of the usual base, or `latest-release`: the highest stable semantic
      version among the tags before this commit. The run is judged as a PR is, and records nothing.
  config:
    description: >-
      The config file, relative to `working-directory` or else to the workspace.
      Default `.github/perf-regression.yml`, when present.
  threshold:
    description: How much worse is a regression, such as `5%` or `2x`. Overrides the config file. Default `5%`.
  rules:
    description: Rules as YAML. They are appended to the config file's.
  budget:
    description: No launch starts after this time, such as `45m`. Overrides the config file.
  min-compared:
    description: Fail when fewer rows were compared, such as `10` or `80%`. Overrides the config file.
  only:
    description: >-
      Selectors as YAML, by `suite`, `where`, `hardware` and `on`. Only the cases that one of them picks are launched.
      A selector whose `on` is for the other kind of run is ignored.
  fail-on:
    description: >-
      What fails the step. `regression` is every failing verdict, and `inconclusive` adds a run that could not rule out
      a slowdown. `error` is only that verdict, and `never` is none.
    default: regression
  comment:
    description: >-
      When to comment on the PR: `always`, `changes` or `never`. With `changes`, a clean run only updates a comment
      that is already there.
    default: always
  name:
    description: Separates the baselines and comments of several uses in one repository.
  baseline-branches:
    description: >-
      Globs of the branches that record baselines, separated by commas or lines. Default: the default branch.
      A PR uses its base branch if that matches, else the default branch.
  hardware:
    description: Replaces the detected hardware key, and skips the probes.
  devices:
    description: This job's GPUs on a shared host. Default `CUDA_VISIBLE_DEVICES` and its kin, else all.
  mode:
    description: >-
      `all` measures and reports. `measure` runs one shard, and `report` gathers the shards. `plan` launches nothing,
      needs no GPU, and sets `needed`.
    default: all
  shard:
    description: With `measure`, this job's share of the cases, such as `2/4`, or `h100:2/4` in a named pool.
  expect:
    description: With `report`, the shards that must have reported, such as `4` or `h100:4, a100:2`.
  accept-label:
    description: The PR label that accepts an intended slowdown.
    default: perf-accepted
  github-token:
    description: Reads baselines and posts the comment. Benchmarks never see it.
    default: ${{ github.token }}
  working-directory:
    description: Where commands run. Default the workspace.
  retention-days:
    description: How long the artifacts are kept. Default the repository's setting.

outputs:
  verdict:
    description: "`error`, `regressed`, `changed`, `accepted`, `not-compared`, `not-needed` or `passed`."
  inconclusive:
    description: "`true` when the run is not red, but could not rule out a slowdown. Otherwise `false`."
  needed:
    description: With `plan`, `true` when there is something to launch, else `false`.
  regressions:
    description: The number of regressed rows at level `fail`.
  slowdowns:
    description: On a baseline branch, the number of confirmed steps for the worse. The report JSON has them as `steps`.
  report-json:
    description: The path of the report as JSON.
  report-markdown:
    description: The path of the report as markdown.

runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
