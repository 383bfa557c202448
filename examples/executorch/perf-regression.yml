# An emulator on a shared runner is noisy.
threshold: 25%
# No launch starts after this, so the job ends with a report, inside its `timeout-minutes`.
budget: 1h

# Builds the base commit's test APK, so that a suspect is measured beside it.
build: |
  mkdir -p aar-out
  BUILD_AAR_DIR=aar-out bash scripts/build_android_library.sh
  bash extension/android/executorch_android/android_test_setup.sh
  (cd extension/android && ./gradlew :executorch_android:assembleAndroidTest)
  cp extension/android/executorch_android/build/outputs/apk/androidTest/debug/*.apk android-test-debug-androidTest.apk

suites:
  llm:
    # It waits for the emulator, installs this checkout's APK, and saves the output of `am instrument -w -r`.
    run: ./scripts/run_android_emulator.sh
    results: result.txt

# These limits need no baseline, so they hold from the first run.
rules:
  - { metric: measured_tps, min: 1 }
  - { metric: ttft_ms, max: 30s }
  - { metric: stability_mean_tps, max-cv: 50% }
