id: HUDI-RCA-263
title: HoodieStreamer's source is not where, or what, its settings say
category: input/config
mechanism: The source class opens the folder, database or stream that its settings name, and takes everything there to be in its own format.
signatures:
  - class: FileNotFoundException
    frame: PathSelector\.(?:listEligibleFiles|getNextFilePathsAndMaxModificationTime)$
    rank: fallback
    says: The source folder, or one within it, is not there.
  - message: No suitable driver|Access denied for user|password authentication failed|Communications link failure
    frame: hudi\.utilities\.sources\.JdbcSource\.
    causedBy: .
    rank: fallback
    says: The JDBC source cannot connect.
  - message: Kinesis stream (?<stream>\S{1,128}) not found
    causedBy: ResourceNotFound
    says: Kinesis has no `{stream}` in this region.
  - class: JsonParseException
    frame: MercifulJsonConverter\.convert$
    variant: format
    says: A record is not JSON.
  - message: is not a Parquet file\. [Ee]xpected magic number
    frame: hudi\.utilities\.sources\.ParquetDFSSource\.
    unless: _\d{14,20}\.parquet|\.hoodie/
    variant: format
    says: A file in the source folder is not Parquet.
steps:
  - do: Check the source's settings as the job resolved them, and open the source with the job's own credentials.
  - do: Choose the `--source-class` for the format that is there, and keep everything else out of that folder or topic.
    variants: [format]
settled: source
sources:
  - Hudi's source, DFSPathSelector, JdbcSource and MercifulJsonConverter
examples:
  match:
    - |
      java.io.FileNotFoundException: File s3://landing/trips does not exist.
        at org.apache.hudi.utilities.sources.helpers.DFSPathSelector.listEligibleFiles(DFSPathSelector.java)
    - |
      com.fasterxml.jackson.core.JsonParseException: Unrecognized token 'abc'
        at org.apache.hudi.avro.MercifulJsonConverter.convert(MercifulJsonConverter.java)
    - |
      java.sql.SQLException: No suitable driver
        at org.apache.hudi.utilities.sources.JdbcSource.fetch(JdbcSource.java)
    - |
      org.apache.hudi.utilities.exception.HoodieReadFromSourceException: Kinesis stream trips not found
    - |
      java.lang.RuntimeException: s3://landing/trips/a.csv is not a Parquet file. Expected magic number at tail, but found [48, 46, 53, 10]
        at org.apache.hudi.utilities.sources.ParquetDFSSource.fromFiles(ParquetDFSSource.java)
  miss:
    - |
      java.sql.SQLException: No suitable driver
        at org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions.driverClass(JDBCOptions.java)
