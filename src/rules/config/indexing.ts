// Record keys, indexes and operations that do not fit together.

import { booleanOf, enumOf, listOf, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { DROP_DUPLICATES, DUPLICATE_POLICY, POLICY_READ_FROM, requestedPolicy } from "../../derive/duplicate-policy.js";
import { isFlinkJob } from "../remedies/job.js";
import { blindOperation, guardsInserts } from "../repeated-inserts.js";
import { keyGeneratorKind } from "./drift.js";
import {
  defineRule,
  INDEX,
  isSet,
  KEY_GENERATOR,
  OPERATION,
  PARTITION,
  propose,
  RECORD_KEY,
  REFUSED,
  shown,
} from "./facts.js";

export const keyGeneratorFields = defineRule({
  id: "key-generator-fields",
  about: "a key generator that cannot take the fields that it is given",
  check(facts) {
    const kind = keyGeneratorKind(stringOf(facts.settings, KEY_GENERATOR) ?? "");
    const fields = (key: string): string[] => listOf(facts.settings, key) ?? [];
    const several = [RECORD_KEY, PARTITION].find((key) => fields(key).length > 1);
    const faults = [
      kind === "simple" && several && `SimpleKeyGenerator takes one field, but \`${several}\` lists more.`,
      kind === "custom" &&
        fields(PARTITION).some((field) => !field.includes(":")) &&
        "CustomKeyGenerator needs a type after each partition field, as in `day:TIMESTAMP,city:SIMPLE`.",
    ];
    return faults.filter(present).map((title) => ({
      severity: "critical",
      title,
      evidence: shown(facts, KEY_GENERATOR, RECORD_KEY, PARTITION),
      action: "For a new table, ComplexKeyGenerator takes any plain fields. An existing table must keep its generator.",
    }));
  },
});

const RECORD_INDEX_SWITCHES: Record<string, string> = {
  RECORD_INDEX: "hoodie.metadata.global.record.level.index.enable",
  GLOBAL_RECORD_LEVEL_INDEX: "hoodie.metadata.global.record.level.index.enable",
  RECORD_LEVEL_INDEX: "hoodie.metadata.record.level.index.enable",
};

export const recordIndexNotBuilt = defineRule({
  id: "record-index-not-built",
  about: "the record index chosen, but not switched on in the metadata table",
  check(facts) {
    const enable = RECORD_INDEX_SWITCHES[enumOf(facts.settings, INDEX) ?? ""];
    if (!enable) return [];
    const isBuilt = listOf(facts.tableProperties ?? [], "hoodie.table.metadata.partitions")?.includes("record_index");
    const off = ["hoodie.metadata.enable", enable].find((key) => booleanOf(facts.settings, key) === false);
    if (!off && (isBuilt || isSet(facts, enable))) return [];
    return {
      severity: "warning",
      title: `The writer asks for the record index, but ${off ? "switches it off" : "nothing here switches it on"}.`,
      detail: "Without it Hudi falls back to a simple index, which reads the keys of every file.",
      evidence: shown(facts, INDEX, "hoodie.metadata.enable", enable),
      changes: propose(facts, off ?? enable, "true"),
    };
  },
});

export const bucketField = defineRule({
  id: "bucket-field",
  about: "a bucket hash field that is no part of the record key",
  check(facts) {
    const key = "hoodie.bucket.index.hash.field";
    const recordKey = listOf(facts.settings, RECORD_KEY);
    const outside = listOf(facts.settings, key)?.find((field) => recordKey?.includes(field) === false);
    if (enumOf(facts.settings, INDEX) !== "BUCKET" || outside === undefined) return [];
    const title = `The bucket index hashes \`${outside}\`, which is no part of the record key.`;
    return [{ severity: "critical", title, detail: REFUSED, evidence: shown(facts, key, RECORD_KEY) }];
  },
});

export const duplicatesAllowed = defineRule({
  id: "duplicates-allowed",
  about: "an operation or index under which a key can be written twice",
  check(facts) {
    const operation = blindOperation(facts);
    const policy = requestedPolicy(facts, stringOf(facts.settings, OPERATION)?.toLowerCase() ?? "");
    const guards = guardsInserts(facts);
    return [
      policy !== null &&
        guards !== true && {
          severity: guards === false ? ("warning" as const) : ("info" as const),
          title: `In Hudi 0.14 and 0.15 a DataFrame write ignores \`${DUPLICATE_POLICY}\`, so a row that comes again is stored again.`,
          detail: `Only SQL's INSERT INTO reads it there. A DataFrame write obeys it from ${POLICY_READ_FROM}.`,
          evidence: shown(facts, DUPLICATE_POLICY),
          ...(policy === "DROP" && { changes: propose(facts, DROP_DUPLICATES, "true") }),
        },
      operation !== null &&
        isSet(facts, RECORD_KEY) && {
          severity: "info" as const,
          title: `\`${operation}\` does not look for existing keys: a row that comes again is stored again.`,
          evidence: shown(facts, OPERATION),
          // Proof: upsert
          action: "If the source can repeat a key, write with upsert, which keeps one row for each key.",
          changes: propose(facts, OPERATION, "upsert"),
        },
      enumOf(facts.settings, INDEX) === "INMEMORY" &&
        !isFlinkJob(facts) && {
          severity: "warning" as const,
          title: "The in-memory index forgets every key when the job ends, so later updates become duplicates.",
          evidence: shown(facts, INDEX),
          changes: propose(facts, INDEX, "SIMPLE"),
        },
    ].filter(present);
  },
});
