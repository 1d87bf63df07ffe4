// What makes two rows one record, and which of them wins: from the table's properties, or else from the writer's settings.

import { listOf, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Setting } from "../../core/setting.js";
import { mergeRules } from "../../readers/hudi/rows/merge-rules.js";
import type { Table } from "../../readers/hudi/table.js";
import type { Column } from "../../readers/text/model.js";
import { avroColumns } from "../../readers/text/schema/avro.js";
import { columnAt } from "../../readers/text/schema/column-at.js";

export interface RecordRules {
  keyFields: string[];
  partitionFields: string[];
  orderingFields: string[];
  /** Whether the first ordering field is a string. `null` without a schema. */
  ordersAsText: boolean | null;
  /** Whether a stored row beats an update with a lower ordering value. `null` when neither the table nor the writer says. */
  higherValueWins: boolean | null;
  /** The user's own payload class or merge strategy, in words. */
  customMerge: string | null;
  /** What makes an incoming row a delete, in words, such as "`Op` was `D`". `null` when the table has no such column. */
  deleteMarker: string | null;
}

const WRITE = "hoodie.datasource.write.";
const DELETED_COLUMN = "_hoodie_is_deleted";

/**
 * `settings` are the writer's settings. If a `hoodie.properties` was given without its table, its settings come first
 * in the list.
 */
export async function recordRules(table: Table | null, settings: readonly Setting[]): Promise<RecordRules> {
  const firstList = (stored: string[] | undefined, ...keys: string[]): string[] =>
    [stored, ...keys.map((key) => listOf(settings, key))].find((list) => list?.length) ?? [];
  const { recordKeyFields, partitionFields, orderingFields: storedOrdering } = table?.properties ?? {};
  const orderingFields = firstList(storedOrdering, "hoodie.table.precombine.field", `${WRITE}precombine.field`);
  const columns = table && (await storedColumns(table));
  const orderingType = columns && columnAt(columns, orderingFields[0] ?? "")?.type;
  const stored = new Map(table?.properties.values);
  // Before table version 8 a Copy-on-Write table is merged by the payload class of whichever job writes it.
  const payload = stringOf(settings, `${WRITE}payload.class`) ?? stringOf(settings, "hoodie.compaction.payload.class");
  if (payload && (table?.properties.version ?? 0) < 8) stored.set("hoodie.compaction.payload.class", payload);
  const mode = stringOf(settings, "hoodie.write.record.merge.mode") ?? stringOf(settings, "hoodie.record.merge.mode");
  if (mode && !table) stored.set("hoodie.record.merge.mode", mode.toUpperCase());
  const merge = mergeRules({
    version: table?.properties.version ?? null,
    values: stored,
    orderingFields,
  });
  const isStated = stored.has("hoodie.record.merge.mode") || stored.has("hoodie.compaction.payload.class");
  const markers = [
    merge.deleteMarker && `\`${merge.deleteMarker.field}\` was \`${merge.deleteMarker.value}\``,
    columns?.some(({ name }) => name === DELETED_COLUMN) && `\`${DELETED_COLUMN}\` was true`,
  ];
  return {
    keyFields: firstList(recordKeyFields, "hoodie.table.recordkey.fields", `${WRITE}recordkey.field`),
    // A custom key generator has a type after each field.
    partitionFields: firstList(partitionFields, "hoodie.table.partition.fields", `${WRITE}partitionpath.field`).map(
      (field) => field.replace(/:.*/, ""),
    ),
    orderingFields,
    ordersAsText: orderingType ? orderingType.kind === "string" : null,
    higherValueWins: isStated && !merge.custom ? merge.byOrdering : null,
    customMerge: merge.custom,
    deleteMarker: markers.filter(present).join(" or ") || null,
  };
}

export async function storedColumns(table: Table): Promise<Column[] | null> {
  const stored = await table.schema();
  try {
    return stored && avroColumns(JSON.parse(stored.schema));
  } catch (error) {
    // A delete can commit a schema that is no record.
    if (error instanceof InputError || error instanceof SyntaxError) return null;
    throw error;
  }
}
