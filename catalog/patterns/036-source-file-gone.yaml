id: HUDI-RCA-036
title: A source file vanished after it was listed
category: environment
mechanism: An incremental cloud source notes the objects to read, and reads them later. Something upstream took one away in between.
signatures:
  - class: FileNotFoundException
    message: "No such file or directory:? '?(?<file>[^\\s']{1,500})"
    context: StreamSync\.writeToSink|DeltaSync\.writeToSink|EventsHoodieIncrSource|S3EventsSource|CloudObjectsSelector
    unless: (?:directory|exist):? \S{0,500}(?:\.hoodie|_\d{14,20}\.(?:parquet|orc|hfile|log))|(?:ParquetUtils|MergeHelper|MergeHandle|HoodieLogFileReader|SchemaProvider)\.[\w$<>]{1,80}\(
    says: The source file `{file}` is gone.
  - class: FileNotFoundException|SparkFileNotFoundException
    message: "(?:No such file or directory|File does not exist):? '?(?<file>[^\\s']{1,500}(?:/part-[^\\s'/]{1,200}|\\.(?:json|csv|avro|gz)))(?![\\w.])"
    context: Failed to (?:upsert|insert|bulk insert) for commit time
    unless: (?:directory|exist):? \S{0,500}\.hoodie
    confidence: medium
    says: The source file `{file}` is gone.
  - class: FileNotFoundException|SparkFileNotFoundException|SparkException
    message: "[Ff]ile (?<file>\\S{1,500}(?:/part-[^\\s/]{1,200}?|\\.(?:json|csv|avro|gz)))(?:\\. File)? does not exist"
    context: Failed to (?:upsert|insert|bulk insert) for commit time
    unless: "[Ff]ile \\S{0,500}\\.hoodie"
    confidence: medium
    says: The source file `{file}` is gone.
needs: [writer-config]
questions:
  - "Has the source bucket a lifecycle rule or a cleanup job? `aws s3api get-bucket-lifecycle-configuration --bucket BUCKET` prints its rules."
steps:
  - do: Skip source files that no longer exist.
    when: streamer
    set: { hoodie.streamer.source.cloud.data.check.file.exists: true }
    loss: The rows of the files that are skipped never reach the table.
    precondition: Upstream removed those files on purpose, or delivers their rows again.
    proof: skip-missing-files
  - do: When a whole folder is gone, have the source pass over it.
    set: { hoodie.streamer.source.cloud.data.ignore.relpath.substring: the folder's path in its bucket }
    when: streamer
    loss: The rows of the files that are skipped never reach the table.
    precondition: Upstream removed those files on purpose, or delivers their rows again.
    proof: skip-missing-folder
  - do: Have upstream keep its files until they are ingested.
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20240101010101000
        at org.apache.hudi.utilities.streamer.StreamSync.writeToSink(StreamSync.java)
      Caused by: java.io.FileNotFoundException: No such file or directory: s3a://landing/a.json
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20240101010101000
      Caused by: java.io.FileNotFoundException: No such file or directory 's3://landing/part-00003-1f.snappy.parquet'
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20240101010101000
      Caused by: java.io.FileNotFoundException: File file:/in/a.json does not exist
  miss:
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20240101010101000
        at org.apache.hudi.utilities.streamer.StreamSync.writeToSink(StreamSync.java)
      Caused by: java.io.FileNotFoundException: No such file or directory: s3a://lake/t/2cf933ef-0_87-194-866_20211116163235.parquet
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://redacted/file.parquet
        at org.apache.hudi.common.util.ParquetUtils.readMetadata(ParquetUtils.java)
        at org.apache.hudi.utilities.streamer.StreamSync.writeToSink(StreamSync.java)
