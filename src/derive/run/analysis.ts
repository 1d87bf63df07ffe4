// The one analysis of a Spark run. Every command that looks at an event log starts from what `analyseRun` returns.

import type { Table } from "../../readers/hudi/table.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { DriverLog } from "../../readers/text/driver/model.js";
import type { RunWrite } from "../ledger/model.js";
import { runWrites } from "../ledger/run-writes.js";
import { analyseScans } from "../scans/analyse.js";
import type { AnalysedScan } from "../scans/model.js";
import { alignDriverLog, withLoggedEndings } from "./driver/from-log.js";
import { nameGaps } from "./driver/name-gaps.js";
import { joinTable } from "./join.js";
import type { RunTimeline } from "./model.js";
import { buildTimeline, type TimelineOptions } from "./timeline.js";

/** What is known beside the event log. */
export interface RunContext extends TimelineOptions {
  /** The tables that the run wrote to or read. */
  tables?: readonly Table[];
  driverLog?: DriverLog | null;
  /** What went wrong in looking for those. */
  warnings?: readonly string[];
}

/** All that is known of one run. It is complete when it is returned, and nothing changes it afterwards. */
export interface RunAnalysis {
  readonly run: SparkRun;
  /** Its operations are tied to the instants of the tables, and its gaps have the causes that the evidence shows. */
  readonly timeline: RunTimeline;
  /** The ledger of each write that succeeded. */
  readonly writes: readonly RunWrite[];
  /** Each scan of a Hudi table by a query. */
  readonly scans: readonly AnalysedScan[];
  readonly tables: readonly Table[];
  /** `null` when none was given, or when it turned out to be of no use for this run. */
  readonly driverLog: DriverLog | null;
  /** Where a table or the driver log did not fit the run. The event log and each table keep their own warnings. */
  readonly warnings: readonly string[];
}

export async function analyseRun(run: SparkRun, context: RunContext = {}): Promise<RunAnalysis> {
  const { tables = [], driverLog = null } = context;
  const warnings: string[] = [];
  let timeline = buildTimeline(run, context);
  const { layers = [], writes: logged, mismatch = null } = driverLog ? alignDriverLog(driverLog, run) : {};
  if (logged) timeline = { ...timeline, operations: withLoggedEndings(timeline, logged) };
  const { scans, scanned, warnings: ofScans } = await analyseScans(run, timeline, tables);
  warnings.push(...ofScans);
  for (const table of tables) {
    const joined = await joinTable(timeline, table, scanned.has(table));
    timeline = { ...timeline, operations: joined.operations };
    warnings.push(...joined.warnings);
  }
  if (mismatch) warnings.push(mismatch);
  const gaps = await nameGaps(run, timeline, tables, layers);
  const writes = await runWrites(run, timeline, tables);
  return {
    run,
    timeline: { ...timeline, gaps },
    writes,
    scans,
    tables,
    driverLog: mismatch ? null : driverLog,
    warnings: [...warnings, ...(context.warnings ?? [])],
  };
}

/**
 * Collects everything that a report on the run should warn of. Call it last, because a table adds warnings as its files
 * are read.
 */
export function allWarnings({ run, warnings, tables }: RunAnalysis): string[] {
  return [...run.warnings, ...warnings, ...tables.flatMap((table) => table.warnings)];
}
