# vLLM in Docker, on two GPUs of a shared 8-GPU host. Copy to .github/perf-regression.yml.
threshold: 5%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 2h

# Builds the base commit, so that a suspect is measured beside it.
# With a tag for each commit, it cannot replace the PR's image.
# By default the Dockerfile compiles one file at a time, for eight kinds of GPU. This compiles for the host's GPUs only,
# max_jobs / nvcc_threads files at a time: lower max_jobs if memory runs out. Docker keeps the build's ccache.
build: |
  docker build --target vllm-openai --file docker/Dockerfile --tag "vllm-perf:$PERF_COMMIT" --label perf-regression \
    --build-arg max_jobs="$(nproc)" --build-arg nvcc_threads=2 \
    --build-arg torch_cuda_arch_list="$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sort -u | xargs)" .

environment: docker run --rm --entrypoint python3 "vllm-perf:$PERF_COMMIT" -m pip freeze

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
      # The volumes keep the weights and the compiled model from one start to the next.
      run: >-
        docker run --rm --name "$PERF_ID" --gpus "\"device=$PERF_DEVICES\"" --shm-size 16g
        --publish "127.0.0.1:$PERF_PORT:8000" --volume huggingface-cache:/root/.cache/huggingface
        --volume vllm-cache:/root/.cache/vllm
        ${PERF_PROFILE_DIR:+--volume "$PERF_PROFILE_DIR:/profile"}
        "vllm-perf:$PERF_COMMIT" "$MATRIX_MODEL" --tensor-parallel-size "$MATRIX_TP" --max-model-len 4096
        ${PERF_PROFILE_DIR:+--profiler-config.profiler=torch --profiler-config.torch_profiler_dir=/profile
        --profiler-config.torch_profiler_with_stack=false}
      ready: http://127.0.0.1:$PERF_PORT/health
      # A container outlives the `docker run` that started it.
      stop: docker rm --force "$PERF_ID"
      timeout: 20m
    client:
      output: 128
    facts:
      attention: '(?:cuda|rocm|xpu|cpu)\.py:\d+\] .*?(?:Using|Overriding with) (?:\w+Enum\.)?(\w[\w ]*?) (?:attention )?(?:backend|out of)'
      graphs: 'Capturing CUDA graphs \((.*?)\)'
      kv-tokens: 'GPU KV cache size: ([\d,]+)'
    profile: vllm
    # Every run counts the launches, syncs and copies of a step, and shows a rise.
    counts: true

rules:
  # With a full queue, the time to first token is mostly the wait for a slot.
  - { metric: "*_ttft_ms", where: { concurrency: 128 }, threshold: 15% }
