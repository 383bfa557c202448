# An emulator on a shared runner is noisy, and a file that is only read cannot be measured again.
threshold: 25%

suites:
  llm:
    results: result.txt

# These limits need no baseline, so they hold from the first run.
rules:
  - { metric: measured_tps, min: 1 }
  - { metric: ttft_ms, max: 30s }
  - { metric: stability_mean_tps, max-cv: 50% }
