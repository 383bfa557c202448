#!/bin/bash
# inside.sh COMMAND...: runs it with vLLM on PATH, in a network namespace that has only loopback, since vLLM would
# otherwise probe an outside address. Needs root.
here=$(cd "$(dirname "$0")" && pwd)
dir=${PERF_VLLM:-$HOME/.cache/perf-regression/vllm}
export TINY_MODEL=$dir/tiny
export PATH=$dir/env/bin:$PATH PYTHONPATH=$here/plugin PYTHONDONTWRITEBYTECODE=1 OMP_NUM_THREADS=1 MKL_NUM_THREADS=1
export VLLM_NO_USAGE_STATS=1 DO_NOT_TRACK=1 HF_HUB_OFFLINE=1 VLLM_HOST_IP=127.0.0.1
export VLLM_CACHE_ROOT=$dir/cache VLLM_CONFIG_ROOT=$dir/config HF_HOME=$dir/hf
exec unshare -n bash -c 'ip link set lo up && exec "$@"' - "$@"
