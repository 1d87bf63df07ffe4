id: HUDI-RCA-203
title: The job's properties file cannot be read
category: input/config
mechanism: Hudi's utilities read `--props` through Hadoop, so a path with no scheme is on the cluster's default file system. Without the flag, some releases look for a sample file under `src/test/resources`.
signatures:
  - class: FileNotFoundException
    message: (?<file>[^\s']{1,500}\.properties)
    context: DFSPropertiesConfiguration\.(?:addPropsFromFile|visitFile)|Error reading in propert?ies|Cannot read properties from dfs
    unless: \.hoodie/
    says: "`{file}` is not there."
  - message: Cannot read properties from dfs
    unless: hudi-defaults
    says: Hudi could not read the file given by `--props`.
steps:
  - do: See that the driver can read {file|the file}, and give it to `--props` as a full URI. An empty file will do when every setting comes by `--hoodie-conf`.
settled: source
sources:
  - https://github.com/apache/hudi/issues/1948
  - https://github.com/apache/hudi/pull/11414
  - Hudi's source, DFSPropertiesConfiguration
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Cannot read properties from dfs from file file:/job/source.properties
    - |
      java.io.FileNotFoundException: File file:/job/source.properties does not exist
        at org.apache.hudi.common.config.DFSPropertiesConfiguration.addPropsFromFile(DFSPropertiesConfiguration.java)
  miss:
    - |
      java.io.FileNotFoundException: /lake/trips/.hoodie/hoodie.properties
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
