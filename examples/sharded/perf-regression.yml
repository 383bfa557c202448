# Goes in .github/. Each pool of runners divides these 24 cases among its shards.
threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 25m
# Measures a suspect beside the base commit. Where the code needs building, set `build` in its place.
pairing: auto
# A shard that lands on a GPU with no history compares nothing. Fail when that leaves too little.
# The first run on main fails by this too, and still records the baseline.
min-compared: 50%
suites:
  decode:
    matrix:
      model: [llama-8b, qwen-32b]
      batch: [1, 8, 64, 256]
      prompt: [128, 2048, 8192]
    run: >-
      python bench.py --model "$MATRIX_MODEL" --batch "$MATRIX_BATCH" --prompt "$MATRIX_PROMPT" --json "$PERF_OUTPUT"
rules:
  - { hardware: "*A100*", where: { batch: 1 }, threshold: 10% }
