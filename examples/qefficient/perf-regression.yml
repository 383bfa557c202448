threshold: 5%

suites:
  models:
    # Each stage is a case, so a stage that writes no report fails. Use the markers of your own stages.
    matrix:
      include:
        - { stage: QAIC_LLM, marker: llm_model }
        - { stage: QAIC_FEATURE, marker: feature }
    run: |
      export CI_PERF_REPORT_DIR="$PERF_OUTPUT_DIR" CI_STAGE_NAME="$MATRIX_STAGE"
      pytest tests -m "$MATRIX_MARKER"
    timeout: 2h

  # The report's onnx_size_bytes is always 0, so the size of an export is taken from the files.
  export:
    env: { QEFF_HOME: build/export }
    run: |
      rm -rf build/export
      python -m QEfficient.cloud.export --model_name gpt2
    sizes:
      export_size_bytes: build/export

rules:
  # A size has no noise, so its limit can be tight. A null size is stored and never compared.
  - { metric: "*_size_bytes", threshold: 1% }
