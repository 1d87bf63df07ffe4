// Decides which of two versions of a record a snapshot query shows. Hudi 0.x leaves that to the table's payload class
// (`HoodieMergedLogRecordScanner`), and 1.x to its merge mode (`BufferedRecordMergerFactory`). Both first choose one
// winner among a key's log records, and then compare it with the row in the base file.
import type { TableProperties } from "../model.js";
import { compareOrdering, type Ordering } from "./values.js";

type MergeProperties = Pick<TableProperties, "version" | "values" | "orderingFields">;

/** One stored version of a record: a row of a base file, a record in a log, or an entry of a delete block. */
export interface RecordVersion {
  key: string;
  /** `null` in a base file without meta columns. */
  commit: string | null;
  /** `null` if the table has no ordering field, or for a delete that carries no value. */
  ordering: Ordering;
  /** A `marked` delete is a whole record with a delete marker. The others are entries of a delete block. */
  deletes: false | "marked" | "listed";
  /**
   * The position of the base file's row that this version is, or that it replaces. `null` in a log that has no
   * positions.
   */
  position: number | null;
  /** Set on a listed delete whose ordering value Hudi holds in another Java type than the records' values. */
  orderingChangesType?: boolean;
  /** Set on a log record for which Spark may compare another ordering value than this one. See `MISREAD_ORDERING`. */
  orderingMayBeMisread?: boolean;
}

/**
 * Hudi's `BufferedRecord.toBinary` copies a log record but not its ordering value. A text value then still points into
 * the row that Spark's Parquet reader reuses, and later records of the block overwrite it.
 */
export const MISREAD_ORDERING =
  "In Hudi 1.x, Spark can compare the wrong ordering value when that is text and the logs have Parquet blocks.";

/** An entry of a delete block. Hudi's default ordering value, the integer 0, is `null` here. */
export type ListedDelete = Required<Pick<RecordVersion, "key" | "ordering" | "orderingChangesType">>;

export interface MergeRules {
  /** Whether the higher ordering value wins over a stored row. If not, the later write does. */
  byOrdering: boolean;
  orderingFields: string[];
  /** A field and a value which, besides `_hoodie_is_deleted`, mark a record as a delete. */
  deleteMarker: { field: string; value: string } | null;
  /** The payload class or merge strategy, when it is the user's own code and so cannot be followed. */
  custom: string | null;
  /** Whether a log record takes the place of the winner among the earlier ones. */
  replacesInLog(next: RecordVersion, earlier: RecordVersion): boolean;
  /** Whether the winner among the log records takes the place of the row in the base file. */
  replacesBase(winner: RecordVersion, baseOrdering: () => Ordering): boolean;
}

interface Payload {
  byOrdering: boolean;
  deleteMarker?: MergeRules["deleteMarker"];
  /** Whether a marked delete removes a row of the base file whatever their ordering values. */
  deletesAlways?: boolean;
}

const DEBEZIUM_DELETE = { field: "_change_operation_type", value: "d" };
const PAYLOADS = new Map<string, Payload>(
  Object.entries({
    OverwriteWithLatestAvroPayload: { byOrdering: false },
    OverwriteNonDefaultsWithLatestAvroPayload: { byOrdering: false },
    AWSDmsAvroPayload: { byOrdering: false, deleteMarker: { field: "Op", value: "D" } },
    DefaultHoodieRecordPayload: { byOrdering: true },
    EventTimeAvroPayload: { byOrdering: true, deletesAlways: true },
    PartialUpdateAvroPayload: { byOrdering: true, deletesAlways: true },
    PostgresDebeziumAvroPayload: { byOrdering: true, deleteMarker: DEBEZIUM_DELETE },
    MySqlDebeziumAvroPayload: { byOrdering: true, deleteMarker: DEBEZIUM_DELETE },
  }),
);
export const HUDI_PACKAGE = /^org\.apache\.hudi\.(?:common\.model\.(?:debezium\.)?|payload\.)/;
/** The ids of Hudi's own merge strategies: by event time, by commit time, and by the payload class. */
const BUILT_IN_STRATEGIES = [
  "eeb8d96f-b1e4-49fd-bbf8-28ac514178e5",
  "ce9acb64-bde0-424c-9b91-f6ebba25356d",
  "00000000-0000-0000-0000-000000000000",
];

/**
 * Hudi 1.x stores the timeline's path in a table of any version, which shows that it wrote the table. We assume that
 * the same release reads it.
 */
export const isWrittenByHudi1 = ({ version, values }: MergeProperties): boolean =>
  (version ?? 0) >= 8 || values.has("hoodie.timeline.path");

/** Hudi 1.1 began to store the table's format. */
export const isWrittenByHudi11 = ({ version, values }: MergeProperties): boolean =>
  (version ?? 0) >= 9 || values.has("hoodie.table.format");

export function mergeRules(properties: MergeProperties): MergeRules {
  const { values, orderingFields } = properties;
  const mode = values.get("hoodie.record.merge.mode") ?? "CUSTOM";
  const payloadClass = values.get("hoodie.compaction.payload.class") || "OverwriteWithLatestAvroPayload";
  const strategy =
    values.get("hoodie.record.merge.strategy.id") || values.get("hoodie.compaction.record.merger.strategy");
  const payload: Payload | undefined =
    mode === "CUSTOM"
      ? PAYLOADS.get(payloadClass.replace(HUDI_PACKAGE, ""))
      : { byOrdering: mode === "EVENT_TIME_ORDERING" };
  const customStrategy = mode === "CUSTOM" && strategy && !BUILT_IN_STRATEGIES.includes(strategy);
  const field = values.get("hoodie.record.merge.property.hoodie.payload.delete.field");
  const value = values.get("hoodie.record.merge.property.hoodie.payload.delete.marker");
  const hasMergeMode =
    mode !== "CUSTOM" || (isWrittenByHudi1(properties) && /\.(Default|OverwriteWith|EventTime)/.test(payloadClass));
  const byOrdering = (payload?.byOrdering ?? true) && orderingFields.length > 0;
  return {
    byOrdering,
    orderingFields,
    deleteMarker: field && value ? { field, value } : (payload?.deleteMarker ?? null),
    custom: customStrategy ? `the merge strategy ${strategy}` : payload ? null : `the payload class ${payloadClass}`,
    ...(hasMergeMode ? byMergeMode(byOrdering) : byPayload(properties, { ...payload, byOrdering })),
  };
}

type Choices = Pick<MergeRules, "replacesInLog" | "replacesBase">;

const isAtLeast = (version: RecordVersion, ordering: Ordering): boolean =>
  compareOrdering(version.ordering, ordering) >= 0;

/** A delete with no ordering value takes effect in the order of the commits. */
export const isPlainDelete = ({ deletes, ordering }: RecordVersion): boolean => deletes !== false && ordering === null;

function byMergeMode(byOrdering: boolean): Choices {
  if (!byOrdering) return { replacesInLog: () => true, replacesBase: () => true };
  return {
    replacesInLog(next, earlier) {
      if (isPlainDelete(earlier)) return next.deletes !== "listed";
      return isPlainDelete(next) || isAtLeast(next, earlier.ordering);
    },
    replacesBase: (winner, baseOrdering) => isPlainDelete(winner) || isAtLeast(winner, baseOrdering()),
  };
}

function byPayload(properties: MergeProperties, payload: Payload): Choices {
  if (!isWrittenByHudi1(properties)) return byPayloadBeforeHudi1(payload);
  // Hudi 1.0 compares a delete's ordering value with the record's under every payload. From 1.1, an entry of a delete
  // block always wins.
  const ofDeletes = byMergeMode(!isWrittenByHudi11(properties));
  const ofUpdates = byMergeMode(payload.byOrdering);
  return {
    replacesInLog: (next, earlier) =>
      (next.deletes || earlier.deletes ? ofDeletes : ofUpdates).replacesInLog(next, earlier),
    replacesBase: (winner, baseOrdering) => (winner.deletes ? ofDeletes : ofUpdates).replacesBase(winner, baseOrdering),
  };
}

/** Among log records every payload compares ordering values, even one that ignores them against the base file. */
function byPayloadBeforeHudi1({ byOrdering, deletesAlways }: Payload): Choices {
  return {
    replacesInLog(next, earlier) {
      if (next.deletes !== "listed") return earlier.deletes === "listed" || isAtLeast(next, earlier.ordering);
      return isPlainDelete(next) || Boolean(next.orderingChangesType) || isAtLeast(next, earlier.ordering);
    },
    replacesBase: (winner, baseOrdering) =>
      !byOrdering ||
      winner.deletes === "listed" ||
      Boolean(winner.deletes && deletesAlways) ||
      isAtLeast(winner, baseOrdering()),
  };
}
