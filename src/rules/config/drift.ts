// Compares the properties that a table stored at its first write with those that a writer asks for now.
import { findSetting, isLiteral, pointerTo } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import { defineRule, KEY_GENERATOR, ORDERING, PARTITION, RECORD_KEY, TABLE_TYPE } from "./facts.js";

interface FixedProperty {
  what: string;
  /** The keys by which a writer sets it, and by which a table stores it; the first that is set counts. */
  writer: string[];
  table: string[];
  /** Reduces both sides to one spelling. */
  normal?: (value: string) => string;
  /** What happens to the table if a writer does not notice the difference. */
  harm: string;
}

const WRITE = "hoodie.datasource.write.";
const TIME_BASED = "hoodie.keygen.timebased.";
const DUPLICATES = "updates no longer find their rows, and become duplicates";
const lowerCase = (value: string): string => value.trim().toLowerCase();
/** A custom key generator writes `day:TIMESTAMP`, which older tables store as `day`. */
const fieldNames = (value: string): string =>
  value
    .split(",")
    .map((field) => field.trim().replace(/:(?:simple|timestamp)$/i, ""))
    .join(",");

/** `complex` for `ComplexKeyGenerator`, `ComplexAvroKeyGenerator` and the stored types `COMPLEX` and `COMPLEX_AVRO`. */
export function keyGeneratorKind(classOrType: string): string {
  const name = lowerCase(classOrType.slice(classOrType.lastIndexOf(".") + 1));
  return name.replace(/keygenerator$|avro|based|_/g, "").replace("partitioned", "partition");
}

const sameKey = (what: string, key: string, harm: string): FixedProperty => ({
  what,
  writer: [key],
  table: [key],
  normal: lowerCase,
  harm,
});

const FIXED: FixedProperty[] = [
  {
    what: "record key",
    writer: [RECORD_KEY, "hoodie.table.recordkey.fields"],
    table: ["hoodie.table.recordkey.fields"],
    normal: fieldNames,
    harm: DUPLICATES,
  },
  {
    what: "partition field",
    writer: [PARTITION, "hoodie.table.partition.fields"],
    table: ["hoodie.table.partition.fields"],
    normal: fieldNames,
    harm: DUPLICATES,
  },
  {
    what: "ordering field",
    writer: ["hoodie.table.ordering.fields", ORDERING],
    table: ["hoodie.table.ordering.fields"],
    normal: fieldNames,
    harm: "writers and readers disagree on which version of a row is the latest",
  },
  {
    what: "key generator",
    writer: [KEY_GENERATOR],
    table: ["hoodie.table.keygenerator.class", "hoodie.table.keygenerator.type"],
    normal: keyGeneratorKind,
    harm: DUPLICATES,
  },
  {
    what: "table type",
    writer: [TABLE_TYPE, "hoodie.table.type"],
    table: ["hoodie.table.type"],
    normal: lowerCase,
    harm: "the table keeps its type, and compaction either fails or never runs",
  },
  sameKey("table name", "hoodie.table.name", "the job may be writing to the wrong table"),
  sameKey("partition folder style", `${WRITE}hive_style_partitioning`, DUPLICATES),
  sameKey("partition encoding", `${WRITE}partitionpath.urlencode`, DUPLICATES),
  sameKey("dropping of partition columns", `${WRITE}drop.partition.columns`, "files differ in their columns"),
  sameKey("filling of meta fields", "hoodie.populate.meta.fields", "incremental reads and key look-ups miss rows"),
  sameKey("change capture", "hoodie.table.cdc.enabled", "change queries miss commits"),
  sameKey("timestamp type", `${TIME_BASED}timestamp.type`, DUPLICATES),
  sameKey("input date format", `${TIME_BASED}input.dateformat`, "old values may no longer parse"),
  sameKey("partition date format", `${TIME_BASED}output.dateformat`, DUPLICATES),
  sameKey("base file format", "hoodie.table.base.file.format", "readers skip the files of the other format"),
];

export interface Drift {
  /** In words: `record key`. */
  what: string;
  writer: Setting;
  table: Setting;
  harm: string;
}

/**
 * These key generators cannot be compared. Spark SQL's generator only wraps the real one, and `USER_PROVIDED` does not
 * name one.
 */
const UNCOMPARABLE = new Set(["sql", "sparksql", "userprovided"]);

/** The fixed properties that both sides set, and to different values. */
export function findDrift(settings: readonly Setting[], tableProperties: readonly Setting[]): Drift[] {
  const first = (from: readonly Setting[], keys: string[]): Setting | undefined =>
    keys.map((key) => findSetting(from, key)).find(present);
  return FIXED.flatMap(({ what, normal = String, harm, ...keys }) => {
    const writer = first(settings, keys.writer);
    const table = first(tableProperties, keys.table);
    if (!writer || !table || !isLiteral(writer.value)) return [];
    const sides = [normal(writer.value), normal(table.value)];
    const comparable = normal !== keyGeneratorKind || !sides.some((side) => UNCOMPARABLE.has(side));
    return comparable && sides[0] !== sides[1] ? { what, writer, table, harm } : [];
  });
}

const quoted = ({ value }: Setting): string => (value === "" ? "empty" : `\`${value}\``);

export const tableDrift = defineRule({
  id: "table-drift",
  about: "a writer that contradicts what the table fixed at its first write",
  needs: ["tableProperties"],
  check: ({ settings, tableProperties, streamerFlags }) =>
    findDrift(settings, tableProperties).map(({ what, writer, table, harm }) => ({
      severity: "critical",
      title: `The writer's ${what} is ${quoted(writer)}, but the table's is ${quoted(table)}.`,
      detail: `Where Hudi checks this, the write fails with a config conflict. Where it does not, ${harm}.`,
      evidence: [pointerTo(writer), pointerTo(table)],
      action: "Go back to the table's value. To really change it, rewrite the data into a new table.",
      risk: "If this writer has committed already, going back does not mend what it wrote. `hudi-rca table duplicates` shows whether keys are stored twice.",
      ...(!table.key.endsWith("keygenerator.type") && {
        changes: [
          {
            key: writer.key,
            current: writer.value,
            proposed: table.value,
            job: { settings, tableProperties, streamerFlags, version: null },
          },
        ],
      }),
    })),
});
