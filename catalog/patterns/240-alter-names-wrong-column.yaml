id: HUDI-RCA-240
title: ALTER TABLE asks for a change that the column does not allow
category: input/config
mechanism: Hudi checks each change against the table's own schema, which can differ from the catalog's. The column must exist, or not exist yet, and meta columns, map keys and nullable columns cannot be changed at will.
signatures:
  - message: "[Cc]annot (?:add|rename|delete) column:? \\S{1,200} [^\\n]{0,300}(?:already exist|existing name|not exist)|cannot (?:update a|delete) missing columns?:|Cannot update \\w{1,20} for column \\S{1,200} because it does not exist|cannot modify hudi meta col|optional to required|Cannot add fields to map keys|Columns: \\[[^\\]]{1,300}\\] already exists in the table"
    frame: hudi\.internal\.schema\.|Alter\w{0,30}Command
    unless: AvroSchemaEvolutionUtils
steps:
  - do: "Compare the statement with the table's own columns, letter case included. When an earlier try of it got through, only the catalog is behind: sync it."
settled: source
sources:
  - Hudi's source, TableChanges
examples:
  match:
    - |
      java.lang.UnsupportedOperationException: cannot add column: city which already exist
        at org.apache.hudi.internal.schema.action.TableChanges$ColumnAddChange.addColumnsInternal(TableChanges.java)
  miss:
    - |
      java.lang.IllegalArgumentException: cannot update origin type: long to a incompatibility type: int
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.IllegalArgumentException: cannot update column Nullability: optional to required
        at org.apache.hudi.internal.schema.action.TableChanges$ColumnUpdateChange.updateColumnNullability(TableChanges.java)
        at org.apache.hudi.internal.schema.utils.AvroSchemaEvolutionUtils.reconcileSchema(AvroSchemaEvolutionUtils.java)
