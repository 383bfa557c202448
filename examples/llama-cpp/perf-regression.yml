threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 1h

# Builds the base commit, so that a suspect is measured beside it.
# The base is built from clean. With ccache on the runner, llama.cpp compiles only what has changed.
build: |
  cmake -B build -DGGML_CUDA=ON -DCMAKE_BUILD_TYPE=Release
  cmake --build build --target llama-bench --parallel "$(nproc)"

# A red row lists the build options that differ between the two sides.
environment: sed -nE 's/^(GGML_[A-Z0-9_]+):BOOL=/\1=/p' build/CMakeCache.txt

suites:
  bench:
    matrix:
      model: [llama-3.1-8b-q4_k_m.gguf, llama-3.1-8b-q8_0.gguf]
    # The runner's folder of models.
    env: { MODELS: /models }
    # One launch gives four benchmarks: pp512 and tg128, each with an empty cache and with 4096 tokens in it.
    run: build/bin/llama-bench -m "$MODELS/$MATRIX_MODEL" -p 512 -n 128 -d 0,4096 -o json --verbose
    # These are in the log that --verbose turns on.
    facts:
      flash-attention: '(?:flash_attn += |Flash Attention was auto, set to )(\w+)'
      graph-splits: "graph splits = (.*)"
      gpu-layers: 'offloaded (\d+/\d+) layers'
      kv-cache: 'llama_kv_cache: size = +([\d.]+ MiB)'
    profile: |
      nsys profile --trace cuda --cuda-graph-trace node --output "$PERF_PROFILE_DIR/bench" \
        build/bin/llama-bench -m "$MODELS/$MATRIX_MODEL" -p 512 -n 128 -r 1
      cd "$PERF_PROFILE_DIR"
      nsys stats --report cuda_gpu_kern_sum,cuda_api_sum --format csv --output . bench.nsys-rep
      rm bench.sqlite

rules:
  # Prompt processing runs at the power limit, where clocks wander more.
  - { benchmark: "pp*", threshold: 8% }
