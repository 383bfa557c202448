# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  perf:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          submodules: recursive
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      # Build the test APK and fetch the model here, as the Android workflow does.
      - name: Measure in the emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          # It installs the APK and saves the output of `am instrument -w -r` as result.txt.
          script: ./scripts/run_android_emulator.sh
      # The emulator is gone by now, so the gate launches nothing and only reads that file.
      - uses: org/perf-regression@v1
        with:
          hardware: Android emulator x86_64 API 34
