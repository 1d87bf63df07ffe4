id: HUDI-RCA-134
title: A Flink task cannot read the coordinator's view settings
category: environment
mechanism: The file in `.hoodie/.aux` that gives tasks the timeline server's address is missing or unreadable.
signatures:
  - message: Could not load filesystem view storage properties
    causedBy: FileNotFound|EOF|Checksum|RemoteException
    alone: true
steps:
  - do: Restart the whole job from its last checkpoint, so that the coordinator writes the file again.
  - do: See that no other job shares or clears the table's `.aux` folder.
  - do: When several jobs write the table, tell them apart.
    set: { write.client.id: a name of its own in each job }
settled: source
sources:
  - https://github.com/apache/hudi/issues/6131
  - https://github.com/apache/hudi/issues/9254
  - Hudi's source, ViewStorageProperties
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not load filesystem view storage properties from /t/.hoodie/.aux/view_storage_conf.properties
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not load Hoodie properties from /t/.hoodie/hoodie.properties
