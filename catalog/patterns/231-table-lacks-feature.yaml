id: HUDI-RCA-231
title: The statement needs a key, partitions or change logs that the table lacks
category: input/config
mechanism: A record key, partitioning and change data capture are chosen when a table is created. Updates and deletes in older releases need the first, partition commands the second and a CDC query the third.
signatures:
  - message: There are no primary key (?:defined )?in table
    alone: true
    variant: key
  - message: is a non-partitioned table that is not allowed to drop partition|only works on partitioned tables|is not supported for tables that are not partitioned
  - message: It isn't a CDC hudi table
    alone: true
    variant: cdc
  - message: is a non-partitioned table that is not allowed to add partition|This is not a bootstrapped Hudi table
steps:
  - do: See in `.hoodie/hoodie.properties` what the table has, and that the path or name is the one that you meant.
  - do: When the table has a key and the catalog does not know it, register the table under a new name with only `USING hudi` and its `LOCATION`. Keep the old entry, since dropping a managed table deletes its files.
    variants: [key]
  - do: Use a plain incremental query, which gives the latest state of each changed row.
    variants: [cdc]
settled: source
sources:
  - Hudi's source, CDCRelation and UpdateHoodieTableCommand
examples:
  match:
    - |
      java.lang.IllegalArgumentException: It isn't a CDC hudi table on s3://lake/trips
    - |
      java.lang.IllegalArgumentException: There are no primary key in table `lake`.`trips`, cannot execute update operator
    - |
      org.apache.spark.sql.AnalysisException: lake.trips is a non-partitioned table that is not allowed to drop partition
        at org.apache.spark.sql.hudi.command.AlterHoodieTableDropPartitionCommand.run(AlterHoodieTableDropPartitionCommand.java)
    - |
      org.apache.hudi.exception.HoodieException: This is not a bootstrapped Hudi table. Don't have any index info
  miss:
    - |
      java.lang.IllegalArgumentException: CDC Query should provide the valid start version or timestamp
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
