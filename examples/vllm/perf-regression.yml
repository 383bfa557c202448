threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 2h

# Builds the base commit, so that a suspect is measured beside it.
# The kernels come from a wheel of upstream's. To measure a PR's own kernels, keep only the last two lines.
build: |
  # A commit's wheel appears about an hour after its merge, so look for the newest commit that has one.
  for commit in $(git rev-list --max-count=500 HEAD); do
    url="https://wheels.vllm.ai/$commit/vllm/metadata.json"
    if curl --fail --silent --retry 3 --output /dev/null "$url"; then wheel=$commit; break; fi
  done
  export VLLM_USE_PRECOMPILED=1 VLLM_PRECOMPILED_WHEEL_COMMIT="${wheel:?no recent commit has one. Is this a full clone?}"
  [ -d .venv ] || python3 -m venv .venv
  .venv/bin/pip install -e '.[bench]'

# A red row lists what differs in this between the two sides.
environment: .venv/bin/pip freeze --exclude-editable

suites:
  serve:
    matrix:
      concurrency: [1, 32]
      prompt: [512, 4096]
    env: { MODEL: Qwen/Qwen3-8B }
    server:
      # Cached prefixes would make every launch after the first look faster.
      run: >-
        . .venv/bin/activate &&
        vllm serve "$MODEL" --host 127.0.0.1 --port "$PERF_PORT" --no-enable-prefix-caching
        ${PERF_PROFILE_DIR:+--profiler-config.profiler=torch --profiler-config.torch_profiler_dir="$PERF_PROFILE_DIR"
        --profiler-config.torch_profiler_with_stack=false}
      ready: http://127.0.0.1:$PERF_PORT/health
    # With --ignore-eos, every run generates the same number of tokens.
    run: >-
      . .venv/bin/activate &&
      vllm bench serve --model "$MODEL" --port "$PERF_PORT"
      --dataset-name random --random-input-len "$MATRIX_PROMPT" --random-output-len 128 --ignore-eos --temperature 0
      --max-concurrency "$MATRIX_CONCURRENCY" --num-prompts "$((MATRIX_CONCURRENCY * 10))" --seed "$PERF_SEED"
      --save-result --result-filename "$PERF_OUTPUT"
    warmup: 1
    facts:
      attention: '(?:cuda|rocm|xpu|cpu)\.py:\d+\] .*?(?:Using|Overriding with) (?:\w+Enum\.)?(\w[\w ]*?) (?:attention )?(?:backend|out of)'
      graphs: 'Capturing CUDA graphs \((.*?)\)'
      kv-tokens: 'GPU KV cache size: ([\d,]+)'
    # Every run counts the launches, syncs and copies of a step, and shows a rise.
    counts: true
    # The server's profiler is idle until this command runs.
    profile: >-
      . .venv/bin/activate &&
      vllm bench serve --model "$MODEL" --port "$PERF_PORT" --profile --num-warmups "$MATRIX_CONCURRENCY"
      --dataset-name random --random-input-len "$MATRIX_PROMPT" --random-output-len 32 --ignore-eos --temperature 0
      --max-concurrency "$MATRIX_CONCURRENCY" --num-prompts "$MATRIX_CONCURRENCY" --seed "$PERF_SEED"

rules:
  # Tails are only shown by default. This one also warns.
  - { metric: p99_ttft_ms, level: warn, threshold: 25% }
