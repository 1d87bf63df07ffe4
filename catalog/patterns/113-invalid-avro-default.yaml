id: HUDI-RCA-113
title: A field's default does not fit its Avro type
category: input/config
mechanism: A field's default must be a value of its type, and for a union a value of the first branch. The Avro in Spark 3.2 and later checks that when it parses a schema, so an old schema can fail after an upgrade.
signatures:
  - class: AvroTypeException
    message: "Invalid default for field (?<column>[^:\\s]{1,200}):"
    says: The default of `{column}` does not fit its type.
    alone: true
    unless: hudi\.avro\.model\.
  - class: AvroTypeException
    message: ^Non-\w{1,10} default (?:value )?for
steps:
  - do: Correct the default of {column|the field} in the source schema, or put the default's type first in the union.
  - do: When the wrong default is in the table's last commit, first write once with the corrected schema from the older Spark.
settled: source
sources:
  - https://github.com/apache/hudi/issues/8210
  - https://github.com/apache/hudi/issues/5539
  - Avro's source, Schema.validateDefault
examples:
  match:
    - |
      org.apache.avro.AvroTypeException: Invalid default for field kind: "" not a ["null","string"]
        at org.apache.hudi.common.table.TableSchemaResolver.getTableAvroSchema(TableSchemaResolver.java)
    - |
      org.apache.avro.AvroTypeException: Non-null default value for null type: "x"
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      org.apache.avro.AvroTypeException: Found string, expecting union
        at org.apache.hudi.common.table.TableSchemaResolver.getTableAvroSchema(TableSchemaResolver.java)
