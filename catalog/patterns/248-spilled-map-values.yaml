id: HUDI-RCA-248
title: A merge that spilled asks for all its records at once
category: defect
mechanism: The map that a merge spills to disk can be iterated, but cannot hand over its values as one collection. Some code paths ask for that all the same, so they work only until a file group outgrows the memory.
signatures:
  - class: HoodieException
    message: ^Unsupported Operation Exception
    frame: DiskMap\.values$
steps:
  - do: Give the merge so much of the heap that nothing spills. Compaction has a limit of its own.
    set: { hoodie.memory.merge.max.size: higher, hoodie.memory.compaction.max.size: higher }
settled: source
fixes:
  - { version: 1.0.0, what: a map that has spilled can hand over its values }
sources:
  - https://github.com/apache/hudi/issues/7845
  - Hudi's source, ExternalSpillableMap
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Unsupported Operation Exception
        at org.apache.hudi.common.util.collection.BitCaskDiskMap.values(BitCaskDiskMap.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unsupported Operation Exception
        at org.apache.hudi.io.HoodieMergeHandle.close(HoodieMergeHandle.java)
