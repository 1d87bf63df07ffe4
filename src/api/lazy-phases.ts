// `phases` for the fronts, which only print its report. The stages of this report are made as they are read, so that a
// month of streaming fits in memory. The library gives the same report as plain data.
import { InputError } from "../core/errors.js";
import type { Entry } from "../io/entry.js";
import { open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { headOf, isProcessLog } from "../readers/spark/recognise.js";
import { readDriverLog } from "../readers/text/driver/read.js";
import { detectPlatform } from "../readers/text/log/platform.js";
import { type DriverLogReport, driverLogReport } from "../reports/phases/driver-log.js";
import { judgeRun, RUN_TUNABLES } from "../reports/phases/findings.js";
import { phasesReport } from "../reports/phases/phases.js";
import type { LazyPhasesReport } from "../reports/phases/report.js";
import { type Overrides, runApplicableRules } from "../rules/rule.js";
import { DRIVER_LOG_RULES } from "../rules/stuck/index.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";
import { openRun, type RunOptions } from "./open-run.js";

export interface PhasesOptions extends RunOptions {
  /** Thresholds of the advice, by `<rule id>.<name>`. */
  thresholds?: Overrides;
}

export const lazyPhases = libraryCall(async (eventLog: string, options: PhasesOptions): Promise<LazyPhasesReport> => {
  refuseUnknownThresholds(options.thresholds, RUN_TUNABLES);
  return reportFromEventLog(await open(eventLog, options), options);
});

export const lazyPhasesOfAnyLog = libraryCall(async function lazyPhasesOfAnyLog(
  log: string,
  options: PhasesOptions,
): Promise<LazyPhasesReport | DriverLogReport> {
  refuseUnknownThresholds(options.thresholds, RUN_TUNABLES);
  const entry = await open(log, options);
  const head = entry.kind === "file" ? await headOf(entry) : null;
  const isDriverLog = head !== null && isProcessLog(head);
  if (isDriverLog && detectPlatform(head, null).engine === "flink") {
    throw new InputError(
      `${entry.location} is Flink's log, which has no phases. Give it to \`hudi-rca diagnose\`, or to \`hudi-rca table checkpoints TABLE --log\`.`,
    );
  }
  return isDriverLog ? reportFromDriverLog(entry, options) : reportFromEventLog(entry, options);
});

async function reportFromEventLog(entry: Entry, options: PhasesOptions): Promise<LazyPhasesReport> {
  const analysis = await openRun(entry, options);
  return phasesReport(analysis, await judgeRun(analysis, options.thresholds));
}

async function reportFromDriverLog(entry: Entry, options: PhasesOptions): Promise<DriverLogReport> {
  const { thresholds, tables, hudiVersion: version = null } = options;
  if (tables?.length || options.driverLog !== undefined) {
    throw new InputError(`${entry.location} is a driver log; \`--table\` and \`--driver-log\` go with an event log`);
  }
  const driverLog = await readDriverLog(entry, options);
  return driverLogReport(
    driverLog,
    await runApplicableRules(DRIVER_LOG_RULES, { driverLog, settings: [], version }, thresholds),
  );
}
