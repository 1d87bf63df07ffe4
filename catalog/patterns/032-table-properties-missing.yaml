id: HUDI-RCA-032
title: The table's `hoodie.properties` cannot be read
category: environment
mechanism: Without that file nothing can open the table. A lifecycle rule, an interrupted copy or a cleanup took it, or a writer died while replacing it.
signatures:
  - class: HoodieIOException
    message: Could not load Hoodie properties from (?<file>[^\s"]{1,500})
    causedBy: FileNotFound|NoSuchFile|NoSuchKey|Invalid property file|[Cc]hecksum
    says: "`{file}` is missing or unreadable."
  - class: FileNotFoundException
    message: \.hoodie/hoodie\.properties
    rank: fallback
  - message: hoodie\.properties file seems invalid|Invalid property file \S{0,500}hoodie\.properties
    alone: true
    rank: fallback
    says: "`hoodie.properties` is there, but empty or damaged."
needs: [table]
steps:
  - do: Copy all of `.hoodie` before any repair.
  - do: When `hoodie.properties.backup` lies beside it and is sound, move any damaged `hoodie.properties` aside, and copy the backup to that name.
    loss: The backup is the only good copy. Before Hudi 1.1, `table recover-configs` deletes it and restores nothing when a damaged `hoodie.properties` is still there, and so can a writer that updates the properties.
    precondition: All writers are stopped, and a copy of the backup is kept outside the table.
    gate: decision
    proof: copy-properties-backup
  - do: With no backup, take the file's newest sound version from storage, or have an expert write it anew from the writer's config.
    loss: A wrong value changes how every row is keyed, merged or read, with no error.
    precondition: The values come from an earlier version of the file, or from the config of the table's first write.
    gate: decision
    proof: restore-properties
  - do: When the path is under `.hoodie/metadata`, have the metadata table rebuilt in place of a repair.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
sources:
  - https://github.com/apache/hudi/issues/2849
  - https://github.com/apache/hudi/issues/4614
  - https://github.com/apache/hudi/issues/10404
  - https://github.com/apache/hudi/issues/11835
reproduced: [0.14.0, 0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not load Hoodie properties from file:/lake/t/.hoodie/hoodie.properties
    - |
      java.lang.IllegalArgumentException: hoodie.properties file seems invalid. Please check for left over `.updated` files if any
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/t/.hoodie/hoodie.properties
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not load filesystem view storage properties from /t/.hoodie/.aux/view_storage_conf.properties
    - |
      ERROR cannot copy s3://lake/t/.hoodie/hoodie.properties
