id: HUDI-RCA-190
title: A native library is missing or does not fit
category: environment
mechanism: Hadoop, RocksDB and the codecs call native code. This machine lacks the library, or has one for another release or processor.
signatures:
  - class: UnsatisfiedLinkError|SnappyError
  - message: native \w{1,10} library not available|HADOOP_HOME and hadoop\.home\.dir are unset
    unless: Did not find winutils|Failed to locate the winutils
steps:
  - do: For a library of Hadoop's, install the native libraries of the release that the job runs on every machine.
  - do: For Snappy, zstd or RocksDB, see that `java.io.tmpdir` is writable and is not mounted with `noexec`.
  - do: On Windows, put `winutils.exe` and `hadoop.dll` under `HADOOP_HOME`, or run in WSL or a container.
settled: source
sources:
  - https://github.com/apache/hudi/issues/3492
  - https://github.com/apache/hudi/issues/6583
  - https://github.com/apache/hudi/issues/12020
  - Hadoop's source, Shell and NativeCodeLoader
examples:
  match:
    - |
      java.lang.UnsatisfiedLinkError: org.apache.hadoop.io.nativeio.NativeIO$POSIX.stat(Ljava/lang/String;)
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      java.lang.RuntimeException: native snappy library not available: this version of libhadoop was built without snappy support.
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.lang.UnsatisfiedLinkError: no snappyjava in java.library.path
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
