id: HUDI-RCA-185
title: The merge mode contradicts the payload class
category: input/config
mechanism: From 1.0 the merge mode, the payload class and the merge strategy must all describe one behaviour. Options carried over from 0.x often do not.
signatures:
  - message: Configured record merge mode \((?<mode>\w{1,40})\) is inconsistent with payload class \((?<payload>[^)]{0,300})\)
    alone: true
    says: "{mode} does not go with `{payload}`."
  - message: and record merge strategy ID \([^)]{0,100}\) conflict with each other|must be configured in CUSTOM merge mode|Cannot infer record merge mode from payload class
    alone: true
needs: [writer-config, table-properties]
steps:
  - do: Keep the one setting that says how the table merges today, and leave the other two for Hudi to infer.
    loss: Keeping the wrong one changes which version of a row wins, so an older version can overwrite a newer one.
    precondition: The setting that you keep agrees with `hoodie.properties`.
    since: 1.0.0
    proof: keep-one-merge-setting
  - do: When it fails during an upgrade from 0.x, use 1.0.2 or later.
reproduced: [1.2.0]
sources:
  - https://github.com/apache/hudi/pull/12743
  - https://github.com/apache/hudi/pull/13024
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Configured record merge mode (EVENT_TIME_ORDERING) is inconsistent with payload class (a.B) or record merge strategy ID (c) configured.
    - |
      java.lang.IllegalArgumentException: Either payload class name or record merge strategy ID must be configured in CUSTOM merge mode.
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unable to instantiate payload class
