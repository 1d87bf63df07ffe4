id: HUDI-RCA-201
title: A partition value cannot be part of a path
category: input/config
mechanism: Hudi builds folder names from partition values as they are. A colon, a bracket or a leading slash makes a path that is not valid, or lies outside the table.
signatures:
  - message: Relative path in absolute URI|Illegal character in (?:path|scheme name)
    frame: FSUtils\.(?:getPartitionPath|constructAbsolutePath|getRelativePartitionPath)|CachingPath|(?:Create|Write|Append)Handle
    unless: \$\{system|HoodieHiveSyncException|when hive syncing|SyncTool\.
    says: A path that Hudi built is no valid URI.
steps:
  - do: "Partition by a column whose values are plain: a date in place of a timestamp, with no leading slash."
    loss: A new partition column changes where stored rows belong, so their updates become duplicates.
    precondition: You load the data into a new table.
    proof: partition-by-plain-values
  - do: For a new table, let Hudi escape the values.
    set: { hoodie.datasource.write.partitionpath.urlencode: true }
    loss: On a table that has rows, this starts a second set of folders, and updates become duplicates.
    precondition: The table is new.
    gate: decision
    proof: escape-partition-values
settled: source
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/5752
  - https://github.com/apache/hudi/issues/7247
  - Hudi's source, FSUtils
examples:
  match:
    - |
      java.net.URISyntaxException: Relative path in absolute URI: 2024-01-01 10:00:00
        at org.apache.hudi.common.fs.FSUtils.getPartitionPath(FSUtils.java)
  miss:
    - |
      java.net.URISyntaxException: Relative path in absolute URI: ${system:java.io.tmpdir}
        at org.apache.hadoop.hive.ql.session.SessionState.start(SessionState.java)
