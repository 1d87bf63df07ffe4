id: HUDI-RCA-229
title: A new instant is older than one already on the timeline
category: environment
mechanism: In Hudi 0.x an instant is its writer's clock time, by default in the JVM's own zone. When another job has a later clock or zone, or got in between, a new instant sorts before one that it must follow.
signatures:
  - message: Latest pending compaction instant time must be earlier than this instant time|Following instants have timestamps >= compactionInstant
    alone: true
steps:
  - do: "Compare the two times in the message. Whole hours apart means different zones: run every writer and table service in the same one, and mind `hoodie.table.timeline.timezone`."
  - do: Seconds apart means that two jobs raced. Try again, and let one job schedule compaction or give them the same lock.
settled: source
sources:
  - Hudi's source, BaseHoodieWriteClient and ScheduleCompactionActionExecutor
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Following instants have timestamps >= compactionInstant (20240101101010101) Instants :[[20240101181010101__deltacommit__COMPLETED]]
  miss:
    - |
      java.lang.IllegalArgumentException: Earliest write inflight instant time must be later than compaction time.
