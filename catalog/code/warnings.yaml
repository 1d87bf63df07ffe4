# What Hudi's commonest warnings mean. `starts` is the start of a warning in the index, which the build checks.
# A warning that is not here is still traced to the code that logs it.

- starts: Cannot find HUDI_CONF_DIR
  harmless: true
  means: Hudi looked for an optional file of defaults, `hudi-defaults.conf`, and the job has none.
- starts: Properties file
  harmless: true
  means: Hudi looked for a file of settings and found none. That is expected for `hudi-defaults.conf`, which is optional.
  unless: the file is one that you passed to the job, whose settings are then not applied
- starts: Record index not initialized
  harmless: true
  means: The record index has not been built yet, as on a table's first write, so this write finds existing keys by reading the base files.
  unless: it comes back on every write, which means that the index is never built
- starts: Metadata table was not found at path
  harmless: true
  means: The table has no metadata table yet, so Hudi lists files from storage. That is expected on the first write.
  unless: it comes back on every write although `hoodie.metadata.enable` is true
- starts: "hoodie table at "
  harmless: false
  means: The save mode decides what happens to a table that exists. `Overwrite` deletes all of it, and `Ignore` skips the write.
  do: To add to the table, write with the save mode `Append`.
- starts: Closing write client
  harmless: true
  means: A write has ended. Some releases log this as a warning.
- starts: Failed to create catalog table in metastore
  harmless: false
  means: The table's folder was made, but the table was not registered in the metastore, so queries will not find it. The end of the line is the reason, often a class that Hive could not load.
  do: Mend that reason and run CREATE TABLE again. If it is a class, put the Hudi bundle on the driver's own class path, such as Spark's `jars` folder, and not only in `--jars`.
- starts: Table services are disabled
  harmless: false
  means: This writer does not clean, compact, cluster or archive.
  do: Make sure that another job runs those services, or turn them on in this one.
  set: { hoodie.table.services.enabled: true }
- starts: Unable to start timeline service
  harmless: true
  means: The driver's timeline server did not start, so each task lists the files that it needs by itself.
  unless: writes have become slow or storage throttles them
- starts: Routing request to secondary file-system view
  harmless: true
  means: A task could not use the driver's timeline server, and lists files from storage instead.
  unless: it floods the log, which means that executors cannot reach the driver's port
- starts: Timeline server could not bind on port
  harmless: true
  means: The port was taken, and the timeline server tries another.
- starts: Heartbeat expired
  harmless: false
  means: A write has not renewed its heartbeat in time, so Hudi takes it for dead and may roll it back.
  do: If that write is still running, look for long garbage collection pauses or slow storage on its driver.
- starts: Some data may have been lost
  harmless: false
  means: Kafka no longer has the offsets in the checkpoint, so the records between were never written to the table.
  do: Load the missing range from another source, and lengthen the topic's retention.
- starts: The configuration key '
  harmless: true
  means: A setting was given under its former name. Hudi still reads it.
- starts: "Increase "
  harmless: true
  means: Archival was set to keep fewer commits than the cleaner needs, so Hudi keeps more of them than you asked for.
- starts: Bad request response due to client view behind server view
  harmless: true
  means: The timeline changed after a task had read it, so the driver's timeline server refused the task, which then lists files from storage.
  unless: it floods the log and writes have become slow
- starts: Got error running preferred function
  harmless: true
  means: A task could not use the driver's timeline server, and lists files from storage instead.
  unless: it floods the log, which means that executors cannot reach the driver's port
- starts: Small Decimal Type found
  harmless: true
  means: The schema has a decimal of few digits, so Hudi writes Parquet's legacy format, which both of its writers can read.
- starts: Rollback never failed
  harmless: true
  means: A rollback looked for the markers of an earlier attempt at it, and there was no such attempt.
- starts: No operations are retrieved for
  harmless: true
  means: Hudi looked for file groups to compact and found none, so it scheduled no compaction.
  unless: log files keep piling up, which `hudi-rca table health` shows
- starts: Embedded timeline server is disabled, fallback
  harmless: true
  means: With no timeline server, each task writes its markers straight to storage.
- starts: Timeline-server-based markers are not supported for HDFS
  harmless: true
  means: On HDFS, each task writes its markers straight to storage.
- starts: Ignore TableNotFoundException
  harmless: true
  means: The stream's first batch found no table, and goes on to create it.
