threshold: 5%

# Builds the base commit, so that a suspect is measured beside it.
build: |
  cmake -B build -DGGML_CUDA=ON -DCMAKE_BUILD_TYPE=Release
  cmake --build build --target llama-bench --parallel "$(nproc)"

suites:
  bench:
    matrix:
      model: [llama-3.1-8b-q4_k_m.gguf, llama-3.1-8b-q8_0.gguf]
    # The runner's folder of models.
    env: { MODELS: /models }
    # One launch gives four benchmarks: pp512 and tg128, each with an empty cache and with 4096 tokens in it.
    run: build/bin/llama-bench -m "$MODELS/$MATRIX_MODEL" -p 512 -n 128 -d 0,4096 -o json

rules:
  # Prompt processing runs at the power limit, where clocks wander more.
  - { benchmark: "pp*", threshold: 8% }
