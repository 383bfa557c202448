threshold: 10%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 3h

# Builds the base commit, so that a suspect is measured beside it.
# The base is built from clean, so keep ccache's folder from job to job.
build: |
  python3 scripts/build_wheel.py --cuda_architectures native --use_ccache
  pip install -e '.[devel]'

environment: pip freeze --exclude-editable

suites:
  modules:
    # These time the host's code, so a baseline holds for one CPU as well as for one GPU.
    host-bound: true
    run: pytest -s tests/integration/defs/perf/host_perf

  serving:
    host-bound: true
    matrix:
      include:
        - { concurrency: 1, isl: 128, osl: 128 }
        - { concurrency: 8, isl: 128, osl: 256 }
        - { concurrency: 32, isl: 128, osl: 128 }
    env: { MODEL: meta-llama/Llama-3.1-8B-Instruct }
    server:
      run: trtllm-serve "$MODEL" --host 127.0.0.1 --port "$PERF_PORT"
      ready: http://127.0.0.1:$PERF_PORT/health
      timeout: 1h
    # The result is the block that this prints.
    run: >-
      python -m tensorrt_llm.serve.scripts.benchmark_serving
      --model "$MODEL" --host 127.0.0.1 --port "$PERF_PORT"
      --dataset-name random --random-ids --ignore-eos --seed "$PERF_SEED"
      --random-input-len "$MATRIX_ISL" --random-output-len "$MATRIX_OSL"
      --max-concurrency "$MATRIX_CONCURRENCY" --num-prompts "$((MATRIX_CONCURRENCY * 200))"

rules:
  # Calls of a few microseconds: only a doubling is worth a look, and it never blocks a merge.
  - { suite: modules, metric: median, threshold: 2x, level: warn }
  - { suite: modules, metric: mean, level: info }
  - { suite: serving, on: baseline, threshold: 5% }
