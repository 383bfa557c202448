# Copy to .github/workflows/perf-regression.yml, and the config beside this file to .github/perf-regression.yml.
name: Performance

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

# A push cancels its PR's older run. Any other run has a group of its own, so a label never cancels a measurement.
concurrency:
  group: perf-${{ !github.event.label && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # Finds out whether there is anything to launch, so that a label which changes nothing costs no GPU and no build.
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 120 # On a label, it waits for the run that is measuring the commit.
    permissions:
      contents: read
      actions: read # to read the commit's results so far
      pull-requests: read # to list the changed files
    outputs:
      needed: ${{ steps.plan.outputs.needed }}
    steps:
      - id: plan
        uses: org/perf-regression@v1
        with:
          mode: plan

  measure:
    needs: plan
    if: ${{ needs.plan.outputs.needed == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: read # to list the changed files
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          submodules: recursive
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      # Install ExecuTorch's requirements and the NDK here, as its Android workflow does.
      - name: Build
        # The same as the config's `build`, which builds the base.
        run: |
          mkdir -p aar-out
          BUILD_AAR_DIR=aar-out bash scripts/build_android_library.sh
          bash extension/android/executorch_android/android_test_setup.sh
          (cd extension/android && ./gradlew :executorch_android:assembleAndroidTest)
          cp extension/android/executorch_android/build/outputs/apk/androidTest/debug/*.apk android-test-debug-androidTest.apk
      - name: Create the emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          avd-name: perf
          script: adb devices
      # That action stops its emulator when its script ends. This one lasts for the job, so both commits can run in it.
      - name: Start the emulator
        run: |
          "$ANDROID_HOME/emulator/emulator" -avd perf -no-window -no-snapshot-save -noaudio -gpu swiftshader_indirect \
            > "$RUNNER_TEMP/emulator.log" 2>&1 &
      - uses: org/perf-regression@v1
        with:
          mode: measure
          hardware: Android emulator x86_64 API 34

  # Make this the required check. A skipped job would satisfy one, so it runs whatever became of the others.
  report:
    needs: measure
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      actions: read # to download the baseline
      pull-requests: write # to comment
    steps:
      - uses: org/perf-regression@v1
        with:
          mode: report
