id: HUDI-RCA-191
title: A file that Hudi did not write lies in the table
category: input/config
mechanism: Hudi reads a file's id and instant from its name. A Parquet file that was copied in, or written by another tool, has no such name.
signatures:
  - class: ArrayIndexOutOfBoundsException|StringIndexOutOfBoundsException
    frame: FSUtils\.get(?:CommitTime|FileId)$
    says: A file's name does not have Hudi's form.
    unless: FSUtils\.get\w{1,20}\(\)\norg\.apache\.(?:spark\.sql\.hudi\.command\.procedures|hudi\.cli)\.
  - message: "Failed to get commit time from filename: (?<file>\\S{1,300})"
    causedBy: IndexOutOfBounds
    says: "`{file}` does not have the form of Hudi's file names."
    unless: FSUtils\.get\w{1,20}\(\)\norg\.apache\.(?:spark\.sql\.hudi\.command\.procedures|hudi\.cli)\.
  - class: NullPointerException
    message: element cannot be mapped to a null key
    frame: AbstractTableFileSystemView\.buildFileGroups$
    says: A data file's name holds no file id, so Hudi did not write it.
  - message: No enum constant \S{0,60}HoodieInstant\.State\.(?<suffix>\w{1,40})
    says: A file on the timeline ends in {suffix}, which is no state of an instant.
  - class: InvalidHoodiePathException
    message: Invalid path (?<file>\S{1,500}) of type
    says: "`{file}` is not named as Hudi names its files."
needs: [table]
steps:
  - do: Find what else writes under the table's path, such as a plain Parquet write or a Hive INSERT, and point it elsewhere.
  - do: Have a person take the foreign files out of the table's folder, and ingest their rows through Hudi if they are wanted.
    loss: Readers that took the folder for plain Parquet no longer see the rows of those files.
    precondition: No commit names the files, and they are moved and not deleted.
    gate: destructive
    proof: remove-foreign-file
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/1730
  - https://github.com/apache/hudi/pull/9304
examples:
  match:
    - |
      java.lang.ArrayIndexOutOfBoundsException: 2
        at org.apache.hudi.common.fs.FSUtils.getCommitTime(FSUtils.java)
    - |
      java.lang.IllegalArgumentException: No enum constant org.apache.hudi.common.table.timeline.HoodieInstant.State.BAK
    - |
      org.apache.hudi.exception.HoodieException: Failed to get commit time from filename: part-00000.snappy.parquet
    - |
      org.apache.hudi.exception.InvalidHoodiePathException: Invalid path s3://lake/trips/a/.notes.log of type LogFile
    - |
      java.lang.NullPointerException: element cannot be mapped to a null key
        at java.util.Objects.requireNonNull(Objects.java:235)
        at org.apache.hudi.common.table.view.AbstractTableFileSystemView.buildFileGroups(AbstractTableFileSystemView.java:192)
  miss:
    - |
      java.lang.ArrayIndexOutOfBoundsException: 2
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      java.lang.ArrayIndexOutOfBoundsException: 2
        at org.apache.hudi.common.fs.FSUtils.getCommitTime(FSUtils.java)
        at org.apache.spark.sql.hudi.command.procedures.StatsFileSizeProcedure.call(StatsFileSizeProcedure.java)
