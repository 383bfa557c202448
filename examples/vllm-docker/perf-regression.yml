# vLLM in Docker, on two GPUs of a shared 8-GPU host. Copy to .github/perf-regression.yml.
threshold: 5%
budget: 60m

# Builds the base commit, so that a suspect is measured beside it.
# With a tag for each commit, it cannot replace the PR's image.
build: docker build --target vllm-openai --file docker/Dockerfile --tag "vllm-perf:$PERF_COMMIT" .

suites:
  serving:
    # Two server starts serve all twelve cases: `concurrency` and `prompt` are the client's.
    matrix:
      model: [Qwen/Qwen3-8B]
      tp: [1, 2]
      concurrency: [1, 32, 128]
      prompt: [256, 2048]
    warmup: 1
    timeout: 10m
    server:
      # PERF_DEVICES holds the UUIDs of this job's GPUs. Docker needs the inner quotes around a list.
      run: >-
        docker run --rm --name "$PERF_ID" --gpus "\"device=$PERF_DEVICES\"" --shm-size 16g
        --publish "127.0.0.1:$PERF_PORT:8000" --volume huggingface-cache:/root/.cache/huggingface
        "vllm-perf:$PERF_COMMIT" "$MATRIX_MODEL" --tensor-parallel-size "$MATRIX_TP" --max-model-len 4096
      ready: http://127.0.0.1:$PERF_PORT/health
      # A container outlives the `docker run` that started it.
      stop: docker rm --force "$PERF_ID"
      timeout: 20m
    client:
      output: 128

rules:
  # With a full queue, the time to first token is mostly the wait for a slot.
  - { metric: "*_ttft_ms", where: { concurrency: 128 }, threshold: 15% }
