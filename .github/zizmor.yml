rules:
  # The examples name actions by tag, as users write them.
  unpinned-uses:
    config:
      policies:
        "*": ref-pin
