import { VLLM_PROFILER_FLAGS } from '../runner/profile.ts';
import { pipArguments, VENV } from './build.ts';

export const ENGINE_NAMES = ['vllm', 'sglang', 'llama.cpp'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** How one repository builds and serves an engine. Every path is in the checkout, so the base runs its own code. */
export interface Recipe {
  build: string[];
  /** Comments on `build`. */
  about: string[];
  environment: string;
  serve: string;
  /** Fields for the client's requests, as YAML. */
  body?: string;
  /** The build needs the branch's whole history. */
  fullClone?: boolean;
}

export interface Engine {
  /** Small enough for any GPU. Undefined where a model is a file that the user must name. */
  model?: string;
  concurrency: number[];
  prompt: number;
  output: number;
  /** Patterns over the server's log. */
  facts: Record<string, string>;
  /** Set where the server has routes for it. */
  profile?: string;
  /** `has` tells whether the repository holds a path. */
  recipe(has: (path: string) => boolean): Recipe;
}

const ADDRESS = '--host 127.0.0.1 --port "$PERF_PORT"';
const FIND_VLLM_WHEEL =
  `# A commit's wheel appears about an hour after its merge, so look for the newest commit that has one.
for commit in $(git rev-list --max-count=500 HEAD); do
  url="https://wheels.vllm.ai/$commit/vllm/metadata.json"
  if curl --fail --silent --retry 3 --output /dev/null "$url"; then wheel=$commit; break; fi
done
export VLLM_USE_PRECOMPILED=1 VLLM_PRECOMPILED_WHEEL_COMMIT="\${wheel:?no recent commit has one. Is this a full clone?}"`.split(
    '\n',
  );
const GPU_LOAD = { model: 'Qwen/Qwen3-0.6B', concurrency: [1, 32], prompt: 1024, output: 128 };

/** For a repository that uses the engine, and may pin its version or plug into it. */
function fromPyPI(name: string, has: (path: string) => boolean): Pick<Recipe, 'build' | 'about'> {
  return {
    build: [VENV, ['.venv/bin/pip install', ...pipArguments(has), name].join(' ')],
    about: [`Pin the version of ${name} in this repository, so that an upgrade comes as a PR and is measured.`],
  };
}

/** The environment is activated, since engines call tools from it, such as ninja. */
function inVenv(...lines: string[]): Pick<Recipe, 'environment' | 'serve'> {
  return {
    environment: '.venv/bin/pip freeze --exclude-editable',
    serve: ['. .venv/bin/activate', ...lines].join('\n'),
  };
}

export const ENGINES: Record<EngineName, Engine> = {
  vllm: {
    ...GPU_LOAD,
    facts: {
      // The wording varies with the version, the platform and who chose the backend. Other files choose MoE backends.
      attention:
        '(?:cuda|rocm|xpu|cpu)\\.py:\\d+\\] .*?(?:Using|Overriding with) (?:\\w+Enum\\.)?(\\w[\\w ]*?) (?:attention )?(?:backend|out of)',
      graphs: 'Capturing CUDA graphs \\((.*?)\\)',
      'kv-tokens': 'GPU KV cache size: ([\\d,]+)',
    },
    profile: 'vllm',
    recipe(has): Recipe {
      const served = inVenv(
        '# The profiler is idle during timed launches. Before 0.13, vLLM needs no flags for it and refuses them.',
        `package=$(python -c 'import importlib.util as u; print(u.find_spec("vllm").submodule_search_locations[0])')`,
        `[ ! -e "$package/config/profiler.py" ] || set -- ${VLLM_PROFILER_FLAGS}`,
        `vllm serve "$MATRIX_MODEL" ${ADDRESS} --max-model-len 2048 --no-enable-prefix-caching "$@"`,
      );
      if (!has('vllm/__init__.py')) return { ...served, ...fromPyPI('vllm', has) };
      return {
        ...served,
        build: [...FIND_VLLM_WHEEL, VENV, '.venv/bin/pip install -e .'],
        about: [
          "The kernels come from a wheel of upstream's. To measure a PR's own kernels, keep only the last two lines.",
        ],
        fullClone: true,
      };
    },
  },
  sglang: {
    ...GPU_LOAD,
    facts: {
      attention: '\\battention_backend\\W+(\\w+)',
      graphs: '(?i)Capture (.*graph) end',
      'kv-tokens': 'max_total_num_tokens=(\\d+)',
    },
    profile: 'sglang',
    recipe(has): Recipe {
      const served = inVenv(`sglang serve --model-path "$MATRIX_MODEL" ${ADDRESS} --disable-radix-cache`);
      if (!has('python/sglang/__init__.py')) return { ...served, ...fromPyPI('sglang', has) };
      const about = [
        'The kernels come as a wheel. Build them here too where a PR may change them.',
        'The Rust extensions, for gRPC and multimodal input, are left out. They need cargo.',
      ];
      return { ...served, build: [VENV, 'SGLANG_BUILD_RUST_EXTS=none .venv/bin/pip install -e python'], about };
    },
  },
  'llama.cpp': {
    // Small enough for a CPU.
    concurrency: [1, 4],
    prompt: 256,
    output: 64,
    facts: {
      'flash-attention': '(?:flash_attn += |Flash Attention was auto, set to )(\\w+)',
      'graph-splits': 'graph splits = (.*)',
      'kv-cache': 'llama_kv_cache: size = +([\\d.]+ MiB)',
    },
    recipe(has): Recipe {
      // Newer versions log the facts only from verbosity 4.
      const serve = `llama-server --model "$MATRIX_MODEL" ${ADDRESS} --parallel 4 --ctx-size 4096 -lv 4`;
      const body = '{ cache_prompt: false }';
      if (!has('include/llama.h')) {
        return {
          build: ['llama-server --version'],
          about: [
            "This repository is not llama.cpp's, so this only checks that the runner has llama-server. Both commits are",
            'then served by that one program. To gate its version, build it here and serve from the checkout.',
          ],
          environment: "llama-server --version 2>&1 | sed -n 's/^version: /llama.cpp=/p'",
          serve,
          body,
        };
      }
      return {
        build: [
          'if command -v nvcc; then cuda=ON; else cuda=OFF; fi',
          'cmake -B build -DCMAKE_BUILD_TYPE=Release -DGGML_CUDA="$cuda"',
          'cmake --build build --target llama-server --parallel "$(getconf _NPROCESSORS_ONLN)"',
        ],
        about: ['The base is built from clean. With ccache on the runner, llama.cpp compiles only what has changed.'],
        environment: "sed -nE 's/^(GGML_[A-Z0-9_]+):BOOL=/\\1=/p' build/CMakeCache.txt",
        serve: `build/bin/${serve}`,
        body,
      };
    },
  },
};
