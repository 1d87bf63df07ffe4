id: HUDI-RCA-281
title: The table's path is on each machine's own disk
category: input/config
mechanism: A path with `file:`, or with no scheme where no default file system is set, means each machine's own disk. Executors do not see what the driver made there, and their user may not write there.
signatures:
  - class: IOException
    message: Mkdirs failed to create (?:directory )?(?<folder>file:\S{1,500}|/\S{1,500})
    rank: fallback
    says: "`{folder}` could not be made."
    unless: fs\.s3a\.|emr\.hadoop\.fs\.|fs\.azure|hadoop\.gcsio|LocalDirAllocator|DiskMap\.|RunJar|EventLog|hive\.ql\.session|\b(?:s3[an]?|gs|abfss?|hdfs)://
    context: \.hoodie\b|(?:HoodieTableMetaClient|Handle|WriteMarkers|HoodiePartitionMetadata|LogFormatWriter)\.
  - class: FileNotFoundException
    message: ^File (?<folder>file:\S{1,500}) does not exist
    frame: MetadataWriter\.lambda\$listAllPartitions
    context: Lost task [^\n]{0,200}executor \d
    rank: fallback
    confidence: medium
    says: An executor cannot list `{folder}`.
steps:
  - do: See whether {folder|the folder} is the table's path or lies in it. On a cluster, give the table a full URI on shared storage. On one machine, choose a folder that the job's user may write to.
settled: source
sources:
  - Hadoop's source, RawLocalFileSystem and ChecksumFileSystem
  - https://github.com/apache/hudi/issues/7494
examples:
  match:
    - |
      java.io.IOException: Mkdirs failed to create file:/lake/trips/.hoodie/.temp (exists=false, cwd=file:/app)
    - |
      WARN TaskSetManager: Lost task 0.0 in stage 1.0 (TID 2) (worker-1 executor 1): java.io.FileNotFoundException: File file:/tmp/trips does not exist
        at org.apache.hudi.metadata.HoodieBackedTableMetadataWriter.lambda$listAllPartitions$a9d991ce$1(HoodieBackedTableMetadataWriter.java)
  miss:
    - |
      java.io.IOException: Mkdirs failed to create file:/out/_temporary
        at org.apache.spark.sql.execution.datasources.FileFormatWriter$.executeTask(FileFormatWriter.java)
    - |
      java.io.IOException: Mkdirs failed to create directory /mnt/s3/buffer
        at org.apache.hadoop.fs.s3a.S3AFileSystem.createTmpFileForWrite(S3AFileSystem.java)
        at org.apache.hudi.io.HoodieCreateHandle.<init>(HoodieCreateHandle.java)
    - |
      java.io.IOException: Mkdirs failed to create file:/tmp/spark-warehouse/db
        at org.apache.spark.sql.catalyst.catalog.InMemoryCatalog.createDatabase(InMemoryCatalog.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
