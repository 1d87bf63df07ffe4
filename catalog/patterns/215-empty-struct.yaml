id: HUDI-RCA-215
title: A struct has no fields
category: input/config
mechanism: Parquet cannot store a group with no columns. Inferring a schema from `{}` in JSON, or converting an empty Protobuf message, makes one.
signatures:
  - class: InvalidSchemaException
    message: "Cannot write a schema with an empty group: (?:optional|required|repeated) group (?<column>\\S{1,200})"
    says: "`{column}` has no fields."
    alone: true
steps:
  - do: Leave {column|the empty struct} out of the batch, or declare a schema that gives it a field.
settled: source
sources:
  - https://github.com/apache/parquet-java/issues/2142
  - Parquet's source, TypeUtil.checkValidWriteSchema
examples:
  match:
    - |
      org.apache.parquet.schema.InvalidSchemaException: Cannot write a schema with an empty group: optional group extras {
        at org.apache.hudi.io.HoodieCreateHandle.<init>(HoodieCreateHandle.java)
  miss:
    - |
      org.apache.parquet.schema.InvalidSchemaException: Cannot write a schema with an empty group: optional group extras {
        at io.confluent.connect.s3.S3SinkTask.put(S3SinkTask.java)
