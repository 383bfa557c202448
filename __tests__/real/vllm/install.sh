#!/bin/bash
# Installs conda-forge's vLLM 0.10.2 and a tiny model, once for all clones. It takes 3.5 GB, and needs micromamba.
# The server is unmodified. Only its worker is a stand-in (plugin/), so it needs no GPU.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
dir=${PERF_VLLM:-$HOME/.cache/perf-regression/vllm}
if [ -e "$dir/tiny/config.json" ]; then exit 0; fi
rm -rf "$dir/env"
channel=(--override-channels -c conda-forge)
micromamba create -qy -p "$dir/env" "${channel[@]}" python=3.11 'pytorch=2.8.*=cpu*' 'transformers>=4.55.2,<4.57' \
  numpy scipy pyyaml pillow tqdm psutil protobuf aiohttp cloudpickle regex py-cpuinfo sentencepiece \
  setproctitle watchfiles msgspec blake3 cachetools cbor2 einops pybase64 python-json-logger \
  partial-json-parser requests pydantic diskcache fastapi uvloop filelock gguf lark openai openai-harmony \
  prometheus_client pyzmq tiktoken tokenizers typing_extensions
# Installed by name, it would bring CUDA and pins that a CPU run does not need.
url=$(micromamba search "${channel[@]}" --json 'vllm=0.10.2=*py311*' | node -p 'JSON.parse(fs.readFileSync(0)).result.pkgs[0].url')
CONDA_OVERRIDE_CUDA=12.9 micromamba install -qy -p "$dir/env" "${channel[@]}" --no-deps "$url"
"$here/inside.sh" python "$here/make_model.py" "$dir/tiny"
