id: HUDI-RCA-118
title: The clean plan does not fit in memory
category: sizing/scale
mechanism: The driver gathers and encodes the whole plan at once. A first clean after a long gap, a full scan in place of an incremental one, or a large savepoint makes it huge.
signatures:
  - class: OutOfMemoryError
    context: (?:HoodieCleaner|CleanPlan\w{1,20}|CleanActionExecutor)\.[\w$]{1,80}\(|Fail(?:ed)? to (?:run )?clean
    unless: OutOfMemoryError:\s(?:Metaspace|Compressed class|Direct|Cannot reserve|[Uu]nable to create)|(?:Archiver(?:V\d)?|ArchiveLog)\.[\w$]{1,80}\(|while servicing http-request|(?:io\.javalin|timeline\.service)\.[\w.$]{1,200}\(
needs: [table, writer-config]
steps:
  - do: Catch up in stages. Raise retention until the plan is small, and lower it a little with each clean.
    set: { hoodie.clean.commits.retained: higher }
    loss: Each time that you lower retention, the clean deletes older file versions for good.
    precondition: You lower it no further than its present value.
    counterIntuitive: More driver memory did not help those who reported this, as one array cannot pass 2 GB.
    proof: lower-retention
  - do: Keep enough commits on the timeline that cleans stay incremental.
    set: { hoodie.keep.min.commits: well above the commits that the cleaner retains, hoodie.keep.max.commits: more than that minimum }
sources:
  - https://github.com/apache/hudi/issues/11248
  - https://github.com/apache/hudi/issues/11122
  - https://github.com/apache/hudi/issues/8209
  - https://github.com/apache/hudi/issues/10077
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.table.action.clean.CleanPlanActionExecutor.requestClean(CleanPlanActionExecutor.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.common.util.collection.ExternalSpillableMap.put(ExternalSpillableMap.java)
    - |
      java.lang.OutOfMemoryError: Metaspace
        at org.apache.hudi.table.action.clean.CleanPlanActionExecutor.requestClean(CleanPlanActionExecutor.java)
