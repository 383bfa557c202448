# Goes in .github/. A PR that touches only docs launches nothing, and the large model runs only when asked for.
pairing: auto
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 50m
suites:
  decode:
    paths: &code [src, bench.py, requirements.txt, "!**/*.md"]
    matrix:
      model: [llama-8b]
      batch: [1, 64]
    run: &bench python bench.py --model "$MATRIX_MODEL" --batch "$MATRIX_BATCH" --json "$PERF_OUTPUT"
  full:
    paths: *code
    labels: perf-full
    matrix:
      model: [llama-70b]
      batch: [1, 8, 64, 256]
    run: *bench
