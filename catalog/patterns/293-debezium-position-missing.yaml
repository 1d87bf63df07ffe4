id: HUDI-RCA-293
title: A Debezium payload finds no log position in a row
category: input/config
mechanism: "Hudi's Debezium payloads order changes by a column that its Debezium sources add: `_event_lsn` for Postgres and `_event_seq` for MySQL. This row came another way, or lost the column."
signatures:
  - message: (?<column>_event_(?:lsn|seq)) cannot be null in insert record
    alone: true
    says: "`{column}` is null."
steps:
  - do: Use the Debezium source and payload of the same database, and keep {column|the position column} through any transformer and in the target schema.
  - do: Fill it in yourself in a backfill that does not come through Debezium.
settled: source
sources:
  - Hudi's source, PostgresDebeziumAvroPayload and MySqlDebeziumAvroPayload
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieDebeziumAvroPayloadException: _event_lsn cannot be null in insert record: {}
  miss:
    - |
      org.apache.hudi.exception.HoodieException: The value of _event_lsn can not be null
