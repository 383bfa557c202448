# The `models` suite needs the pytest plugin in tests/ci_perf, which writes the reports. It is not on QEfficient's main
# branch: apply https://github.com/quic/efficient-transformers/pull/1218, which was closed unmerged.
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
    # Each stage is a case, so a stage that writes no report fails. Use the markers of your own stages:
    # in that change only the full-layer and few-layer tests record, and the dummy-layer ones do not.
    matrix:
      include:
        - { stage: QAIC_LLM, marker: llm_model }
        - { stage: QAIC_FEATURE, marker: feature }
    run: |
      . .venv/bin/activate
      export CI_PERF_REPORT_DIR="$PERF_OUTPUT_DIR" CI_STAGE_NAME="$MATRIX_STAGE"
      pytest tests -m "$MATRIX_MARKER"
    timeout: 2h

  # The report's onnx_size_bytes is always 0, so the size of an export is taken from the files.
  export:
    env: { QEFF_HOME: build/export }
    run: |
      . .venv/bin/activate
      rm -rf build/export
      python -m QEfficient.cloud.export --model_name gpt2
    sizes:
      export_size_bytes: build/export

rules:
  # A size has no noise, so its limit can be tight. A null size is stored and never compared.
  - { metric: "*_size_bytes", threshold: 1% }
