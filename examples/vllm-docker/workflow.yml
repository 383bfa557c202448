# Copy to .github/workflows/perf.yml. The host has four runners, and the `.env` file of each gives it two of the eight
# GPUs: CUDA_VISIBLE_DEVICES=0,1 for the first, 2,3 for the second. Only those two are probed, watched and used.
name: Performance

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: perf-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  serving:
    # In a public repository, require approval for forks' workflows: their code would run on this host.
    runs-on: [self-hosted, linux]
    timeout-minutes: 420 # The first build on a host compiles every kernel, which takes hours.
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build the image
        # The same as the config's `build`, which builds the base.
        env:
          PERF_COMMIT: ${{ github.sha }}
        run: |
          docker build --target vllm-openai --file docker/Dockerfile --tag "vllm-perf:$PERF_COMMIT" --label perf-regression \
            --build-arg max_jobs="$(nproc)" --build-arg nvcc_threads=2 \
            --build-arg torch_cuda_arch_list="$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sort -u | xargs)" .
      - uses: org/perf-regression@v1
      - name: Remove the images of earlier days
        if: ${{ always() }}
        run: docker image prune --all --force --filter label=perf-regression --filter until=72h
