# To see a regression, raise the number in the file `layers` from 2 to 32 in a PR.
# The threshold is wide because a launch takes milliseconds, on a CPU that other jobs share.
threshold: 2x
pairing: auto
suites:
  llama:
    setup: node tiny-model.mjs tiny.gguf "$(cat layers)" 256
    run: llama-bench --model tiny.gguf --n-prompt 64 --n-gen 32 --threads 1 --output json
    teardown: rm tiny.gguf
    repeats: 3
