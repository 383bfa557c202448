# yaml-language-server: $schema=../../config.schema.json
# Milliseconds on a shared CPU are noisy, so only a large slowdown counts.
threshold: 50%
pairing: auto
suites:
  decode:
    matrix:
      batch: [1, 4]
    run: node decode.mjs
    # An inlined function's time would count as its caller's.
    profile: node --no-turbo-inlining --no-maglev-inlining --cpu-prof --cpu-prof-dir "$PERF_PROFILE_DIR" decode.mjs
