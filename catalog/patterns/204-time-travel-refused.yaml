id: HUDI-RCA-204
title: A query asks for a time that Hudi cannot serve
category: input/config
mechanism: Hudi answers for a past time only while the cleaner has kept its files and every commit up to it is complete. It refuses rather than return part of the rows.
signatures:
  - message: Cleaner cleaned up the timestamp of interest
    alone: true
    variant: cleaned
    says: The files of that time have been cleaned.
  - message: Found hollow commit:|Time travel's timestamp '[^']{1,40}' must be earlier
    alone: true
    says: A commit before that time has not completed.
  - message: Unsupported query instant time format
    alone: true
    says: The time is not in a form that Hudi reads, such as `yyyyMMddHHmmssSSS`.
  - message: for CDC query has to be in the active timeline|Query instant \([^)]{1,40}\) not found in the timeline|Got an invalid instant \(
    alone: true
  - message: This is not a valid range between|Version expression is not supported for time travel
steps:
  - do: Choose a time from `hudi-rca table timeline` that is after the last clean's retained commit and before any pending one.
  - do: To reach further back from now on, keep more commits.
    variants: [cleaned]
    set: { hoodie.cleaner.commits.retained: higher }
settled: source
sources:
  - https://github.com/apache/hudi/pull/9666
  - https://github.com/apache/hudi/pull/9280
  - Hudi's source, TimelineUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieTimeTravelException: Cleaner cleaned up the timestamp of interest. Please ensure sufficient commits are retained
    - |
      org.apache.hudi.exception.HoodieIOException: Query instant (20240101101010101) not found in the timeline
    - |
      org.apache.hudi.exception.HoodieException: This is not a valid range between 20240102 and 20240101
    - |
      org.apache.hudi.exception.HoodieTimeTravelException: Time travel's timestamp '20240102010101000' must be earlier than the first incomplete commit timestamp '20240101010101000'.
    - |
      java.lang.IllegalArgumentException: Unsupported query instant time format: yesterday
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Failed to scan metadata
