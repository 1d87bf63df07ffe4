id: HUDI-RCA-300
title: Hudi refuses a table that has ComplexKeyGenerator with one key field
category: defect
mechanism: Hudi 0.14.1 to 1.0.2 store such a key as the bare value, `7`, and other releases with the field's name, `id:7`. An upsert in one form does not find a row in the other, so from 1.1 Hudi stops until it is told to go on.
signatures:
  - message: This table uses the complex key generator with a single record key field
    alone: true
    says: Releases encode this kind of key in two ways. If you only switch the check off, as the message suggests, every row that is then updated can be duplicated.
needs: [table]
steps:
  - do: Leave the check on for now, and run `hudi-rca upgrade TABLE --to RELEASE --props FILE`. It reads which form the table stores, and gives the settings for that form and what else will change.
  - do: The keys have the field's name, as the new release writes them, so turn the check off.
    variants: [named]
    set: { hoodie.write.complex.keygen.validation.enable: false }
    loss: Each update of a row whose key is stored bare adds a second row.
    precondition: Every `_hoodie_record_key` begins with the field's name, and not only those that were sampled.
    gate: decision
    since: 1.1.0
    proof: confirm-named-keys
  - do: Keep the table at its version and go on writing bare keys. Give every writer `hoodie.write.auto.upgrade=false`, `hoodie.write.table.version=VERSION` with the table's own version, `hoodie.write.complex.keygen.new.encoding=true` and `hoodie.write.complex.keygen.validation.enable=false`.
    otherJob: writers
    variants: [bare]
    loss: Each update of a row whose key has the field's name adds a second row. So does every update, if the table reaches version 9.
    precondition: No `_hoodie_record_key` begins with the field's name, and the table is below version 9.
    gate: decision
    since: 1.1.0
    proof: keep-bare-keys
  - do: To reach table version 9, copy the rows into a new table with the new release. `hudi-rca table duplicates` counts those that are already stored twice.
    variants: [bare, both]
    gate: decision
sources:
  - https://issues.apache.org/jira/browse/HUDI-7001
  - Hudi's source, KeyGenUtils and SevenToEightUpgradeHandler
reproduced: [1.1.1, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieUpgradeDowngradeException: This table uses the complex key generator with a single record key field. If the table is written with Hudi 0.14.1, 0.15.0, 1.0.0, 1.0.1, or 1.0.2 release before, the table may potentially contain duplicates
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Config conflict(key	current value	existing value):
      KeyGenerator:	org.apache.hudi.keygen.ComplexKeyGenerator	org.apache.hudi.keygen.SimpleKeyGenerator
