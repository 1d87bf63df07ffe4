id: HUDI-RCA-239
title: A spill file does not read back as it was written
category: environment
mechanism: A merge that outgrows its memory spills records to local disk. A record came back changed, or its file was removed, as by a cleaner of temporary files. The table is not affected.
signatures:
  - message: payload written to external (?:file|disk)[^\n]{0,20}, data may be corrupted
    alone: true
  - class: FileNotFoundException|NoSuchFileException
    frame: (?:BitCaskDiskMap|DiskBasedMap|LazyFileIterable\S{0,20})\.
    unless: Too many open files|Permission denied|No space left|Unable to create
    rank: fallback
    says: The file that Hudi spilled to is gone from local disk.
steps:
  - do: Run the job again. When it fails on one node only, look at the disk under `hoodie.memory.spillable.map.path` there.
  - do: When records keep coming back changed, spill to RocksDB instead.
    set: { hoodie.common.spillable.diskmap.type: ROCKS_DB }
settled: source
sources:
  - Hudi's source, SpillableMapUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieCorruptedDataException: checksum of payload written to external disk does not match, data may be corrupted
    - |
      java.io.FileNotFoundException: /tmp/hudi-BITCASK-1/a (No such file or directory)
        at org.apache.hudi.common.util.collection.BitCaskDiskMap.getRandomAccessFile(BitCaskDiskMap.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Unable to readFromDisk Hoodie Record from disk
