// Finds the scans of Hudi tables in the plans of SQL executions, and gathers the metrics that Spark logs for each.
import { asFields, asList, asListOfFields, asString, type Fields, NO_FIELDS, numberOrZero } from "../../core/json.js";
import { asProperties } from "./event-fields.js";
import type { LoggedScan, ScanNode } from "./logged-scan.js";
import type { EventRecord } from "./record.js";
import { STAGE_END } from "./record-layout.js";
import { NO_TEXT } from "./record-writer.js";

export const OUTPUT_ROWS = "number of output rows";
export const SCAN_METRICS = {
  files: "number of files read",
  bytes: "size of files read",
  partitions: "number of partitions read",
  listingMs: "metadata time",
  rows: OUTPUT_ROWS,
} as const;

const HUDI_FILE_INDEX = /^Hoodie\w{0,30}FileIndex/;
const HUDI_RELATION =
  /^Scan (?:org\.apache\.hudi\.[\w.]{0,20}?)?(?:MergeOnRead\w{1,20}|Incremental|BaseFileOnly|HoodieBootstrap\w{0,3}|(?:Hoodie)?CDC)Relation/;
/** These stand between a scan and its filter, and pass every row on. */
const PASSES_ROWS = /^(?:ColumnarToRow|InputAdapter)$/;
/** A quick sign, in the text of a plan, that its nodes are worth a look. */
const MAY_SCAN = /Hoodie\w{0,30}FileIndex|_minValue#|(?:Scan [\w.]{0,60}|Incremental|CDC)Relation/;
const TAKES_ALL_ROWS = /Exchange|Aggregate|^Sort$/;
const ROW_COUNT = new RegExp(`"ID":(\\d+),"Name":"${OUTPUT_ROWS}","Value":"?(\\d+)`, "g");

/** A scan of a Hudi table in a `sparkPlanInfo`, and the filter right above it. */
export interface PlannedScan {
  scan: Fields;
  filter: Fields | null;
  /** Whether a LIMIT may have stopped it early. */
  isLimited: boolean;
}

/** To skip files, Hudi runs queries of its own over a table with a row of statistics for each file. */
export const isStatisticsScan = (name: string, summary: string): boolean =>
  /^(?:LocalTableScan|Scan ExistingRDD)/.test(name) && summary.includes("[fileName#") && summary.includes("_minValue#");

export function findHudiScans(plan: unknown): PlannedScan[] {
  const found: PlannedScan[] = [];
  const pending: [node: Fields, filter: Fields | null, isLimited: boolean][] = [[asFields(plan), null, false]];
  for (const [node, filter, isLimited] of pending) {
    const name = asString(node.nodeName) ?? "";
    const location = asString(asFields(node.metadata).Location) ?? "";
    if (
      HUDI_FILE_INDEX.test(location) ||
      HUDI_RELATION.test(name) ||
      isStatisticsScan(name, asString(node.simpleString) ?? "")
    )
      found.push({ scan: node, filter, isLimited });
    const above = name === "Filter" ? node : PASSES_ROWS.test(name) ? filter : null;
    const stopsEarly = name.endsWith("Limit") || (isLimited && !TAKES_ALL_ROWS.test(name));
    for (const child of asListOfFields(node.children)) pending.push([child, above, stopsEarly]);
  }
  return found;
}

export const readScanNode = ({ scan, filter }: PlannedScan): ScanNode => ({
  name: asString(scan.nodeName) ?? "",
  summary: asString(scan.simpleString) ?? "",
  metadata: asProperties(scan.metadata),
  condition: asString(filter?.simpleString)?.replace(/^Filter /, "") ?? null,
});

/** The ids of a plan node's accumulators, by the name of their metric. */
const accumulatorsIn = (node: Fields): Map<unknown, number> =>
  new Map(asListOfFields(node.metrics).map((metric) => [metric.name, numberOrZero(metric.accumulatorId)]));

interface WatchedScan {
  node: ScanNode;
  sqlExecutionId: number;
  accumulators: Map<unknown, number>;
  /** The accumulator that counts the rows which pass its filter. */
  kept: number | undefined;
  isLimited: boolean;
  stageIds: number[];
}

/** It does nothing but look for a few words in each plan until it meets a scan, so a writer's log does not pay for it. */
export class Scans {
  /** By the accumulator of its rows. A cached or reused scan is in several plans, and counts once. */
  readonly #watched = new Map<number, WatchedScan>();
  readonly #executions = new Set<number>();
  readonly #values = new Map<number, number>();

  executionStarted(event: Fields): void {
    const text = asString(event.physicalPlanDescription) ?? "";
    if (MAY_SCAN.test(text)) this.#watch(event);
  }

  /** Adaptive execution plans each stage anew. A scan keeps its accumulators, but its filter gets new ones. */
  planChanged(event: Fields): void {
    if (this.#executions.has(numberOrZero(event.executionId))) this.#watch(event);
  }

  driverReported(event: Fields): void {
    if (!this.#executions.has(numberOrZero(event.executionId))) return;
    for (const [id, value] of asList(event.accumUpdates).map(asList)) {
      this.#values.set(numberOrZero(id), numberOrZero(value));
    }
  }

  /** Each value is the total of its accumulator so far. */
  stageCompleted(record: EventRecord): void {
    if (this.#watched.size === 0 || record.number(STAGE_END.failureReason) !== NO_TEXT) return;
    const { event, strings } = record;
    const accumulables = event
      ? asFields(event["Stage Info"]).Accumulables
      : strings[record.integer(STAGE_END.rowCounts)];
    for (const [id, rows] of rowCountsIn(accumulables)) {
      this.#values.set(id, rows);
      this.#watched.get(id)?.stageIds.push(record.integer(STAGE_END.id));
    }
  }

  /** Leaves out the scans that were planned and never ran. */
  list(): LoggedScan[] {
    return [...this.#watched.values()].flatMap(({ node, sqlExecutionId, accumulators, kept, isLimited, stageIds }) => {
      const value = (metric: keyof typeof SCAN_METRICS): number | null =>
        this.#values.get(accumulators.get(SCAN_METRICS[metric]) ?? -1) ?? null;
      const [files, rows] = [value("files"), value("rows")];
      if (files === null && rows === null) return [];
      // Spark does not log an accumulator that stayed at 0.
      const passed = rows === null || kept === undefined ? rows : (this.#values.get(kept) ?? 0);
      const keptRows = isLimited ? null : passed;
      const [bytes, partitions, listingMs] = [value("bytes"), value("partitions"), value("listingMs")];
      return { ...node, sqlExecutionId, files, bytes, partitions, listingMs, rows, keptRows, stageIds };
    });
  }

  #watch(event: Fields): void {
    const sqlExecutionId = numberOrZero(event.executionId);
    for (const planned of findHudiScans(event.sparkPlanInfo)) {
      const accumulators = accumulatorsIn(planned.scan);
      const id = accumulators.get(OUTPUT_ROWS);
      if (id === undefined) continue;
      this.#executions.add(sqlExecutionId);
      if (this.#values.has(id)) continue;
      const kept = accumulatorsIn(planned.filter ?? NO_FIELDS).get(OUTPUT_ROWS);
      this.#watched.set(id, {
        node: readScanNode(planned),
        sqlExecutionId,
        accumulators,
        kept,
        isLimited: planned.isLimited,
        stageIds: [],
      });
    }
  }
}

/** The row counts among a stage's accumulators, by id. A line that the scanner read by its shape has them as JSON text. */
export function rowCountsIn(accumulables: unknown): [id: number, rows: number][] {
  if (typeof accumulables === "string") {
    return Array.from(accumulables.matchAll(ROW_COUNT), ([, id, rows]) => [Number(id), Number(rows)]);
  }
  return asListOfFields(accumulables)
    .filter(({ Name }) => Name === OUTPUT_ROWS)
    .map(({ ID, Value }) => [numberOrZero(ID), Number(Value) || 0]);
}
