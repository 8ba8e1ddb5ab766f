rules:
  unpinned-uses:
    config:
      # GitHub's own actions may follow a tag. Anyone else's must name a commit.
      policies:
        "actions/*": ref-pin
        "github/*": ref-pin
        "*": hash-pin
