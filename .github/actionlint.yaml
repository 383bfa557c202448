# The labels of the runners in examples/.
self-hosted-runner:
  labels: ["*"]
