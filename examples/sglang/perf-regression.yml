# For SGLang's own repository. `perf-regression init` writes the workflow.
threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 1h

# Builds the base commit, so that a suspect is measured beside it.
# The Rust extensions, for gRPC and multimodal input, are left out. They need cargo.
build: |
  [ -d .venv ] || python3 -m venv .venv
  SGLANG_BUILD_RUST_EXTS=none .venv/bin/pip install -e python

# A red row lists what differs in this between the two sides.
environment: .venv/bin/pip freeze --exclude-editable

suites:
  serving:
    matrix:
      concurrency: [1, 32]
    server:
      run: >-
        . .venv/bin/activate &&
        sglang serve --model-path Qwen/Qwen3-8B --host 127.0.0.1 --port "$PERF_PORT" --disable-radix-cache
      ready: http://127.0.0.1:$PERF_PORT/health
    client: { prompt: 1024, output: 128 }
    warmup: 1
    facts:
      attention: '\battention_backend\W+(\w+)'
      graphs: "(?i)Capture (.*graph) end"
      kv-tokens: 'max_total_num_tokens=(\d+)'
    profile: sglang
    # Every run counts the launches, syncs and copies of a step, and shows a rise.
    counts: true
