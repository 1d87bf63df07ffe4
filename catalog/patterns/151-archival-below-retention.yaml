id: HUDI-RCA-151
title: Archival is set to keep fewer commits than the cleaner
category: input/config
mechanism: The cleaner and incremental queries need their commits on the active timeline, so Hudi refuses limits that would archive them.
signatures:
  - class: IllegalArgumentException
    message: Increase (?<low>hoodie\.keep\.min\.commits=\d{1,9}) to be greater than (?<high>[\w.]{1,60}=\d{1,9})
    says: "`{low}` must be above `{high}`."
    alone: true
steps:
  - do: Archive later. Do not lower the retention to fit, since the cleaner would then delete history.
    set: { hoodie.keep.min.commits: more than the commits retained, hoodie.keep.max.commits: more than that minimum }
settled: source
fixes:
  - { version: 0.14.0, what: archival adjusts its limits to the cleaner's and only warns }
sources:
  - https://github.com/apache/hudi/issues/1531
  - https://github.com/apache/hudi/pull/3897
  - Hudi's source, HoodieWriteConfig
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Increase hoodie.keep.min.commits=2 to be greater than hoodie.cleaner.commits.retained=10. Otherwise
  miss:
    - |
      WARN HoodieWriteConfig: Increase hoodie.keep.min.commits=7 to be greater than hoodie.cleaner.commits.retained=20
    - |
      java.lang.IllegalArgumentException: Increase hoodie.keep.max.commits=30 to be greater than hoodie.keep.min.commits=40.
