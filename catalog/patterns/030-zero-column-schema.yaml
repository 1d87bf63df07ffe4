id: HUDI-RCA-030
title: An empty first batch committed a schema with no columns
category: defect
mechanism: The table's first commit recorded a record with no fields. Reconciling a later empty batch against it meets a null, and the checkpoint never moves.
signatures:
  - class: NullPointerException
    frame: AvroSchemaEvolutionUtils\.reconcileSchema$
    confidence: medium
    says: Schema reconciliation met a null. An empty `fields` list in the last commit's schema would confirm the cause.
needs: [table]
steps:
  - do: Look at the schema in the table's last commit, to see whether its `fields` list is empty. Restarting the job does not help.
    counterIntuitive: The checkpoint is in the commit, so a restart meets the same batch and fails the same way.
  - do: Run a build that guards against the null. No setting avoids it.
  - do: For new tables, declare the source schema.
    set: { hoodie.streamer.schemaprovider.source.schema.file: a schema file }
sources:
  - https://github.com/apache/hudi/issues/19870
examples:
  match:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.internal.schema.utils.AvroSchemaEvolutionUtils.reconcileSchema(AvroSchemaEvolutionUtils.java)
  miss:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.HoodieSchemaUtils.deduceWriterSchema(HoodieSchemaUtils.java)
