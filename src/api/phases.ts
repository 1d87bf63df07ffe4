import { InputError } from "../core/errors.js";
import { settingsOf } from "../derive/run/settings.js";
import type { Entry } from "../io/entry.js";
import { open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { headOf, isProcessLog } from "../readers/spark/recognise.js";
import type { DriverLogReport } from "../reports/phases/driver-log.js";
import { analyseRun, phasesReport, type RunOptions } from "../reports/phases/phases.js";
import type { PhasesReport } from "../reports/phases/report.js";
import { ADVICE_TUNABLES, advise } from "../rules/advice/index.js";
import { type Overrides, runApplicableRules } from "../rules/rule.js";
import { TIME_RULES } from "../rules/stuck/time.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";

export interface PhasesOptions extends RunOptions {
  /** Thresholds of the advice, by `<rule id>.<name>`. */
  thresholds?: Overrides;
}

const TUNABLES = [...ADVICE_TUNABLES, ...TIME_RULES];

/** Where the time of a Spark application went, by Hudi operation and phase, and what is worth changing. */
export const phases = libraryCall(async function phases(
  eventLog: string,
  options: PhasesOptions = {},
): Promise<PhasesReport> {
  refuseUnknownThresholds(options.thresholds, TUNABLES);
  return ofEventLog(await open(eventLog, options), options);
});

/** As `phases`, but a driver log may stand in for the event log, and then gives a coarser report. */
export const phasesOfAnyLog = libraryCall(async function phasesOfAnyLog(
  log: string,
  options: PhasesOptions = {},
): Promise<PhasesReport | DriverLogReport> {
  refuseUnknownThresholds(options.thresholds, TUNABLES);
  const entry = await open(log, options);
  const isDriverLog = entry.kind === "file" && isProcessLog(await headOf(entry));
  return isDriverLog ? ofDriverLog(entry, options) : ofEventLog(entry, options);
});

async function ofEventLog(entry: Entry, options: PhasesOptions): Promise<PhasesReport> {
  const { thresholds } = options;
  const analysed = await analyseRun(entry, options);
  const { run, timeline, tables, driverLog } = analysed;
  const advice = await advise(run, timeline, tables, thresholds);
  const settings = settingsOf(timeline, timeline.operations.findLast(({ kind }) => kind === "write") ?? null);
  const version = timeline.hudiVersion?.value ?? null;
  const waits = await runApplicableRules(TIME_RULES, { eventLog: analysed, driverLog, settings, version }, thresholds);
  const findings = [...advice.findings, ...waits.findings].sort((a, b) => (b.gainMs ?? 0) - (a.gainMs ?? 0));
  const report = phasesReport(analysed, { findings, checked: [...advice.checked, ...waits.checked] });
  return report;
}

async function ofDriverLog(entry: Entry, options: PhasesOptions): Promise<DriverLogReport> {
  const { thresholds, tables, hudiVersion: version = null } = options;
  if (tables?.length || options.driverLog !== undefined) {
    throw new InputError(`${entry.location} is a driver log; \`--table\` and \`--driver-log\` go with an event log`);
  }
  const [{ readDriverLog }, { driverLogReport }, { DRIVER_LOG_RULES }] = await Promise.all([
    import("../derive/run/driver/read-log.js"),
    import("../reports/phases/driver-log.js"),
    import("../rules/stuck/index.js"),
  ]);
  const driverLog = await readDriverLog(entry, options);
  return driverLogReport(
    driverLog,
    await runApplicableRules(DRIVER_LOG_RULES, { driverLog, settings: [], version }, thresholds),
  );
}
