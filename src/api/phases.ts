import { libraryCall } from "../privacy/exit.js";
import type { DriverLogReport } from "../reports/phases/driver-log.js";
import { asPlainData } from "../reports/phases/phases.js";
import type { PhasesReport } from "../reports/phases/report.js";
import { lazyPhases, lazyPhasesOfAnyLog } from "./lazy-phases.js";
import type { PhasesOptions } from "./run-inputs.js";

export type { PhasesOptions };

/** Where the time of a Spark application went, by Hudi operation and phase, and what is worth changing. */
export const phases = libraryCall(async function phases(
  eventLog: string,
  options: PhasesOptions = {},
): Promise<PhasesReport> {
  return asPlainData(await lazyPhases(eventLog, options));
});

/** As `phases`, but a driver log may stand in for the event log, and then gives a coarser report. */
export const phasesOfAnyLog = libraryCall(async function phasesOfAnyLog(
  log: string,
  options: PhasesOptions = {},
): Promise<PhasesReport | DriverLogReport> {
  const report = await lazyPhasesOfAnyLog(log, options);
  return report.kind === "phases" ? asPlainData(report) : report;
});
