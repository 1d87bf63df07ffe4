id: HUDI-RCA-244
title: A file does not match its checksum
category: environment
mechanism: On local and mounted disks Hadoop keeps a hidden `.crc` file beside each file. An edit or a copy by another tool leaves that behind. On HDFS the same error means a damaged replica.
signatures:
  - class: ChecksumException
    message: "Checksum error: (?<file>\\S{1,500})"
    unless: hoodie\.properties|MARKERS|view_storage_conf
    rank: fallback
    says: The file is `{file}`.
steps:
  - do: Find out whether {file|the file} was changed on purpose. If so, have a person move its hidden `.crc` file aside. Otherwise bring the file back from a backup.
settled: source
sources:
  - Hadoop's source, FSInputChecker
examples:
  match:
    - |
      org.apache.hadoop.fs.ChecksumException: Checksum error: file:/t/.hoodie/20240101101010101.commit at 0 exp: 1 got: 2
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      org.apache.hadoop.fs.ChecksumException: Checksum error: file:/t/.hoodie/hoodie.properties at 0 exp: 1 got: 2
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
