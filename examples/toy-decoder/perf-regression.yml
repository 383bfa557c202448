# yaml-language-server: $schema=../../config.schema.json
# Milliseconds on a shared CPU are noisy, so only a large slowdown counts.
threshold: 2x
suites:
  decode:
    matrix:
      batch: [1, 4]
      prompt: [32, 64]
    run: node decode.mjs
