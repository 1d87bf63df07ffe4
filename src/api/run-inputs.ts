// Reads an event log and what comes with it. The readers of tables and of driver logs are large, and are loaded only if
// there is one to read.
import { givenVersion } from "../catalog/version.js";
import type { RunContext } from "../derive/run/analysis.js";
import type { TimelineOptions } from "../derive/run/timeline.js";
import type { Entry } from "../io/entry.js";
import { type OpenOptions, open } from "../io/open.js";
import { bundleParts } from "../readers/bundle/parts.js";
import type { Table } from "../readers/hudi/table.js";
import type { SparkRun } from "../readers/spark/model.js";
import { readRun } from "../readers/spark/read.js";
import type { DriverLog } from "../readers/text/driver/model.js";
import type { Overrides } from "../rules/rule.js";

export interface RunOptions extends OpenOptions, TimelineOptions {
  /** Tables that the run wrote to. Their instants are tied to its operations. */
  tables?: readonly string[];
  /** The driver's log at level INFO, which shows what the driver did while no task ran. */
  driverLog?: string;
}

export interface PhasesOptions extends RunOptions {
  /** Thresholds of the advice, by `<rule id>.<name>`. */
  thresholds?: Overrides;
}

export interface RunInputs extends RunContext {
  run: SparkRun;
}

/** The tables are those that the options name, or else those in the log's bundle or folder. */
export async function readRunInputs(eventLog: Entry, options: RunOptions = {}): Promise<RunInputs> {
  const { hudiVersion, tables: locations = [] } = options;
  givenVersion(hudiVersion);
  // The event log is read last, so that a wrong path in the options fails before that long read.
  const tables: Table[] = [];
  for (const location of locations) tables.push(await openTable(await open(location, options)));
  const driverLog = options.driverLog === undefined ? null : await readDriverLog(options.driverLog, options);
  const found = locations.length === 0 ? await tablesWith(eventLog) : { tables };
  return { run: await readRun(eventLog, options), driverLog, hudiVersion, ...found };
}

/** The tables in the bundle or the folder that holds an event log. */
async function tablesWith(eventLog: Entry): Promise<Pick<RunContext, "tables" | "warnings">> {
  const parts = await bundleParts(eventLog);
  if (!parts && eventLog.kind === "folder") return (await import("../evidence/tables-below.js")).tablesBelow(eventLog);
  const tables: Table[] = [];
  for (const { kind, file } of parts ?? []) if (kind === "table") tables.push(await openTable(file));
  return { tables };
}

const openTable = async (entry: Entry): Promise<Table> => (await import("../readers/hudi/table.js")).openTable(entry);

async function readDriverLog(location: string, options: OpenOptions): Promise<DriverLog> {
  return (await import("../readers/text/driver/read.js")).readDriverLog(await open(location, options), options);
}
