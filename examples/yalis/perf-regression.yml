threshold: 10%

# The tests import the checkout's own package, by PYTHONPATH, so the base commit needs no build.
pairing: auto

# The login node has no GPU, so the hardware is probed on a node of the kind that measures.
probe-prefix: srun --nodes=1 --ntasks=1 --gpus=1 --constraint=gpu --time=2

suites:
  generate:
    env: { MASTER_ADDR: 127.0.0.1, MASTER_PORT: 29500, WORLD_SIZE: 1, PYTHONPATH: . }
    # One engine is loaded for all eight cases, and rank 0 writes the file.
    # Model, precision, attention backend and paged KV caching come from that file, and must equal the baseline's.
    run: >-
      salloc --nodes=1 --gpus=1 --constraint=gpu --time=30
      srun --ntasks=1 --cpus-per-task=16 bash tests/get_rank_tests.sh
      pytest tests/performance/test_perf_regression.py --perf-update-baselines --perf-baseline-path "$PERF_OUTPUT"
    # This includes the wait in the queue.
    timeout: 1h

rules:
  # In YALIS's own baseline, two cases with the same long prompt differ by 30% in time to first token.
  - { metric: ttft_ms, where: { prompt_length: 512 }, threshold: 35% }
