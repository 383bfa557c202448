# In each test that generates, take pytest's fixture `record_property`, and record what `generate` returned:
#
#   record_property("prefill_time_s", exec_info.perf_metrics.prefill_time)
#   record_property("decode_tok_s", exec_info.perf_metrics.decode_perf)
#   record_property("batch_size", exec_info.batch_size)
#
# Each such test is then a benchmark. It needs no plugin, and pytest 8.2 or later.
threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 3h

# Builds the base commit, so that a suspect is measured beside it.
build: |
  [ -d .venv ] || python3 -m venv .venv
  .venv/bin/pip install -e '.[test]'

environment: .venv/bin/pip freeze --exclude-editable

suites:
  models:
    # Each stage is a case. Use the markers of your own stages.
    matrix:
      marker: [llm_model, feature]
    # $PERF_BENCHMARKS lists the tests that are still in doubt, so only those are compiled and run again.
    run: |
      . .venv/bin/activate
      pytest -o testpaths=tests -m "$MATRIX_MARKER" @"$PERF_BENCHMARKS" -o junit_family=xunit1 --junitxml "$PERF_OUTPUT"
    timeout: 2h

  # The size of an export is taken from its files.
  export:
    env: { QEFF_HOME: build/export }
    run: |
      . .venv/bin/activate
      rm -rf build/export
      python -m QEfficient.cloud.export --model_name gpt2
    sizes:
      export_size_bytes: build/export

rules:
  # A size has no noise, so its limit can be tight.
  - { metric: "*_size_bytes", threshold: 1% }
