// What a writer's settings allow to go wrong. These are possibilities to test, and never findings.

import { booleanOf, enumOf, numberOf, pointersToKeys, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { DROP_DUPLICATES, DUPLICATE_POLICY, dropsStoredKeys } from "../../derive/duplicate-policy.js";
import type { RecordRules } from "../../derive/ledger/record-rules.js";
import { hasGlobalIndex } from "../../derive/ledger/run-writes.js";
import { holds, isFlink, LOCK_MODE, OPERATION } from "../failures/conditions.js";
import { type Claim, claim, type Facts } from "../failures/facts.js";
import { tableAndWriterSettings } from "../failures/pattern-code.js";
import { BOOTSTRAP, hasStateIndex, STATE_TTL } from "../flink/writer.js";
import { INDEX_TYPE } from "../remedies/job.js";
import { blindOperation } from "../repeated-inserts.js";
import { named, type RowSymptom } from "./facts.js";

const TABLE_TYPE = ["hoodie.table.type", "hoodie.datasource.write.table.type"];
const KEY_GENERATOR = [
  "hoodie.datasource.write.keygenerator.class",
  "hoodie.table.keygenerator.class",
  "hoodie.table.keygenerator.type",
];

export interface Possibility extends Claim {
  /** The pattern of the catalog that it would be a case of. */
  pattern: string | null;
  variant?: string | undefined;
  /** Whether it would put the rows of a key in different partitions. */
  isAcrossPartitions?: true;
}

/** The most particular possibilities come first. */
export function allowedBySettings(symptom: RowSymptom, facts: Facts, rules: RecordRules): Possibility[] {
  const settings = tableAndWriterSettings(facts);
  const allow = (text: string, keys: string[], pattern: string | null = null, variant?: string): Possibility => ({
    ...claim(text, ...pointersToKeys(settings, keys)),
    pattern,
    variant,
  });
  const isSetTo = (keys: string[], value: RegExp): boolean =>
    keys.some((key) => value.test(stringOf(settings, key) ?? ""));
  const operation = stringOf(settings, OPERATION)?.toLowerCase() ?? "upsert";
  const key = named("record key", rules.keyFields);
  const partition = named("partition value", rules.partitionFields);
  // Settings that do not even name the key are only a part of the writer's.
  const isPartitioned = rules.partitionFields.length > 0 || rules.keyFields.length === 0;
  const job = { settings, version: facts.hudiVersion?.value ?? null };
  const blind = blindOperation(job);

  const isIndexInState = isFlink(facts) && hasStateIndex({ settings, version: null });

  const storedAgain = [
    blind &&
      allow(`\`${blind}\` looks no key up, so a key that comes again is stored again.`, [OPERATION], "HUDI-RCA-013"),
    isIndexInState &&
      (numberOf(settings, STATE_TTL) ?? 0) > 0 &&
      allow(
        `Flink's index forgets a key after \`${STATE_TTL}\`, so a later update of it is stored as a new row.`,
        [STATE_TTL],
        "HUDI-RCA-013",
      ),
    isIndexInState &&
      !booleanOf(settings, BOOTSTRAP) &&
      allow(
        `Flink keeps its index in its state, and \`${BOOTSTRAP}\` is off. A job that starts with no checkpoint or savepoint does not know the stored keys, and stores them again.`,
        [BOOTSTRAP],
        "HUDI-RCA-013",
      ),
    rules.keyFields.length === 1 &&
      isSetTo(KEY_GENERATOR, /complex/i) &&
      allow(
        "Releases encode a complex key of one field differently, so after an upgrade an update can be stored as a new row.",
        KEY_GENERATOR,
        "HUDI-RCA-008",
        "key-encoding",
      ),
    isPartitioned &&
      holds("partition-scoped-index", facts) !== false && {
        ...allow(
          `The index looks within one partition, so a row whose ${partition} changes is stored twice.`,
          [INDEX_TYPE],
          "HUDI-RCA-013",
        ),
        isAcrossPartitions: true as const,
      },
  ];
  const neverStored = [
    dropsStoredKeys(job, operation) &&
      allow("The writer drops each row whose key the table already has.", [DROP_DUPLICATES, DUPLICATE_POLICY]),
    (operation === "upsert" || booleanOf(settings, "hoodie.combine.before.insert")) &&
      allow(`Of the rows of a batch that share the ${key}, only one is kept.`, [OPERATION]),
  ];
  const isMergeOnRead = holds("merge-on-read", facts);
  const unseen =
    isMergeOnRead &&
    allow(
      "The table is Merge-on-Read, so a read-optimized reader sees nothing that is still in log files.",
      TABLE_TYPE,
    );
  const bySymptom: Record<RowSymptom, (Possibility | false | null | "" | undefined)[]> = {
    duplicates: [
      ...storedAgain,
      /OPTIMISTIC/.test(enumOf(settings, LOCK_MODE) ?? "") &&
        allow("Two writers that insert the same new key at the same time can both commit.", [LOCK_MODE]),
      enumOf(settings, INDEX_TYPE) === "BUCKET" &&
        allow("If the number of buckets was ever changed, keys go to other buckets than their stored rows.", [
          INDEX_TYPE,
        ]),
    ],
    "missing-rows": [
      operation.includes("overwrite") &&
        allow(
          `\`${operation}\` replaces all the rows of ${operation.endsWith("table") ? "the table" : "each partition that it writes"}.`,
          [OPERATION],
        ),
      operation.startsWith("delete") && allow(`The operation is \`${operation}\`.`, [OPERATION]),
      booleanOf(settings, "hoodie.partition.ttl.inline") &&
        allow("Partitions are set to expire.", ["hoodie.partition.ttl.inline"]),
      ...neverStored,
      rules.deleteMarker && allow(`A row is deleted if it came again and its ${rules.deleteMarker}.`, []),
      isPartitioned &&
        hasGlobalIndex(settings) &&
        allow(`The index is global, so a key that comes with another ${partition} loses its old row.`, [INDEX_TYPE]),
      unseen,
    ],
    "not-updated": [
      rules.orderingFields.length > 0 &&
        rules.higherValueWins !== false &&
        allow(
          `An update loses if its ${named("ordering field", rules.orderingFields)} is lower than the stored row's${rules.ordersAsText === false ? "" : ", and a string is compared as text"}.`,
          [],
        ),
      (rules.higherValueWins === false || rules.orderingFields.length === 0) &&
        allow("The last write wins, so a late or replayed batch undoes newer updates.", []),
      unseen,
      ...neverStored,
      ...storedAgain,
    ],
  };
  return bySymptom[symptom].filter(present);
}
