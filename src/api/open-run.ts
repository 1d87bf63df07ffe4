import { givenVersion } from "../catalog/version.js";
import { analyseRun, type RunAnalysis } from "../derive/run/analysis.js";
import type { TimelineOptions } from "../derive/run/timeline.js";
import { tablesBelow } from "../evidence/tables-below.js";
import type { Entry } from "../io/entry.js";
import { type OpenOptions, open } from "../io/open.js";
import { bundleParts } from "../readers/bundle/parts.js";
import { openTable, type Table } from "../readers/hudi/table.js";
import { readRun } from "../readers/spark/read.js";
import { readDriverLog } from "../readers/text/driver/read.js";

export interface RunOptions extends OpenOptions, TimelineOptions {
  /** Tables that the run wrote to. Their instants are tied to its operations. */
  tables?: readonly string[];
  /** The driver's log at level INFO, which shows what the driver did while no task ran. */
  driverLog?: string;
}

/** Reads an event log and analyses it, with the tables that the options name, or else with those in its bundle or folder. */
export async function openRun(eventLog: Entry, options: RunOptions = {}): Promise<RunAnalysis> {
  const { hudiVersion, tables: locations = [] } = options;
  givenVersion(hudiVersion);
  // The event log is read last, so that a wrong path in the options fails before that long read.
  const tables: Table[] = [];
  for (const location of locations) tables.push(await openTable(await open(location, options)));
  const driverLog =
    options.driverLog === undefined ? null : await readDriverLog(await open(options.driverLog, options), options);
  const own = locations.length === 0 ? await tablesWith(eventLog) : { tables, warnings: [] };
  const analysis = await analyseRun(await readRun(eventLog, options), { tables: own.tables, driverLog, hudiVersion });
  return { ...analysis, warnings: [...analysis.warnings, ...own.warnings] };
}

/** The tables in the bundle or the folder that holds an event log. */
async function tablesWith(eventLog: Entry): Promise<{ tables: Table[]; warnings: string[] }> {
  const parts = await bundleParts(eventLog);
  if (!parts && eventLog.kind === "folder") return tablesBelow(eventLog);
  const tables: Table[] = [];
  for (const { kind, file } of parts ?? []) if (kind === "table") tables.push(await openTable(file));
  return { tables, warnings: [] };
}
