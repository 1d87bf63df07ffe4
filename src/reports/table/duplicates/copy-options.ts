// The properties that let the table's writer go on writing to its corrected copy.
import { maxBy } from "../../../core/collections.js";
import type { KeyAnalysis } from "../../../derive/keys/duplicates.js";
import { bucketNumber } from "../../../derive/keys/writes.js";
import { isWrittenByHudi1, isWrittenByHudi11 } from "../../../readers/hudi/rows/merge-rules.js";
import { isCompletedWrite, type Table, type TableProperties } from "../../../readers/hudi/table.js";
import type { DuplicateCause } from "../../../rules/duplicates/index.js";

const WRITE = "hoodie.datasource.write.";
const COMPLEX = "org.apache.hudi.keygen.ComplexKeyGenerator";

/** Each property of the table, and the option that sets it. */
const CARRIED_OVER: [property: string, option: string][] = [
  [`${WRITE}hive_style_partitioning`, `${WRITE}hive_style_partitioning`],
  [`${WRITE}partitionpath.urlencode`, `${WRITE}partitionpath.urlencode`],
  ["hoodie.populate.meta.fields", "hoodie.populate.meta.fields"],
  ["hoodie.record.merge.mode", "hoodie.write.record.merge.mode"],
  ["hoodie.compaction.payload.class", `${WRITE}payload.class`],
  ["hoodie.table.legacy.payload.class", `${WRITE}payload.class`],
];

/**
 * Classifies the table's key generator. Spark SQL can infer a `plain` one from the key and partition fields. An `other`
 * one, such as the timestamp-based generator, has settings of its own.
 */
export function keyGenerator({ values }: TableProperties): "plain" | "complex" | "other" {
  const name =
    values.get("hoodie.table.keygenerator.class") ?? values.get("hoodie.table.keygenerator.type") ?? "SIMPLE";
  const [, kind = ""] = /^(?:org\.apache\.hudi\.keygen\.)?(simple|complex|non_?partition)/i.exec(name) ?? [];
  return kind === "" ? "other" : kind.toLowerCase() === "complex" ? "complex" : "plain";
}

export function optionsOfCopy(
  { table: { properties }, incidents, spelling }: KeyAnalysis,
  causes: DuplicateCause[],
  buckets: number | null,
): Map<string, string> {
  const { type, version, recordKeyFields, orderingFields, values } = properties;
  const options = new Map([
    ["type", type === "MERGE_ON_READ" ? "mor" : "cow"],
    ["primaryKey", recordKeyFields.join(",")],
    ["preCombineField", orderingFields.join(",")],
    [`${WRITE}hive_style_partitioning`, "false"],
  ]);
  for (const [property, option] of CARRIED_OVER) options.set(option, values.get(property) || options.get(option) || "");
  // A newer release that keeps a table at an older version does so for the sake of older readers.
  const newestVersion = isWrittenByHudi11(properties) ? 9 : isWrittenByHudi1(properties) ? 8 : 0;
  const isHeldBack = version !== null && version < newestVersion;
  if (isHeldBack) options.set("hoodie.write.table.version", String(version)).set("hoodie.write.auto.upgrade", "false");
  if (keyGenerator(properties) === "complex") {
    options.set("hoodie.table.keygenerator.class", COMPLEX).set(`${WRITE}keygenerator.class`, COMPLEX);
    const newestKey = maxBy(incidents, ({ later }) => Number(later.commit))?.later.storedKey;
    if (isHeldBack && spelling.prefix && newestKey) {
      options.set("hoodie.write.complex.keygen.validation.enable", "false");
      options.set("hoodie.write.complex.keygen.new.encoding", String(!newestKey.startsWith(spelling.prefix)));
    }
  }
  for (const { key, proposed } of causes.flatMap(({ changes = [] }) => changes)) {
    if (/keygenerator|partitioning|urlencode/.test(key)) options.set(key, proposed);
  }
  if (buckets) options.set("hoodie.index.type", "BUCKET").set("hoodie.bucket.index.num.buckets", String(buckets));
  return new Map([...options].filter(([, value]) => value !== ""));
}

/** A bucket index can only write to a table that is laid out in its buckets. `null` unless the newest write used one. */
export async function bucketsOfCopy(table: Table): Promise<number | null> {
  let buckets: number | null = null;
  for (const instant of (await table.instants()).filter(isCompletedWrite).toReversed()) {
    for (const stat of (await table.commit(instant))?.stats ?? []) {
      const bucket = bucketNumber(stat);
      if (bucket === null) return buckets;
      buckets = Math.max(buckets ?? 0, bucket + 1);
    }
  }
  return buckets;
}
