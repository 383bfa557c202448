threshold: 10%

# The tests import the checkout's own package, by PYTHONPATH, so the base commit needs no build.
pairing: auto

# One allocation for the whole run, so that both commits are measured on the same node.
slurm: --nodes=1 --gpus=1 --constraint=gpu --time=90
# No launch starts after this, so the last one ends inside `--time`. The wait in the queue does not count.
budget: 55m

suites:
  generate:
    env: { MASTER_ADDR: 127.0.0.1, MASTER_PORT: 29500, WORLD_SIZE: 1, PYTHONPATH: . }
    # One engine is loaded for all eight cases, and rank 0 writes the file.
    # Model, precision, attention backend and paged KV caching come from that file, and must equal the baseline's.
    run: >-
      srun --ntasks=1 --cpus-per-task=16 bash tests/get_rank_tests.sh
      pytest tests/performance/test_perf_regression.py --perf-update-baselines --perf-baseline-path "$PERF_OUTPUT"

rules:
  # In YALIS's own baseline, two cases with the same long prompt differ by 30% in time to first token.
  - { metric: ttft_ms, where: { prompt_length: 512 }, threshold: 35% }
