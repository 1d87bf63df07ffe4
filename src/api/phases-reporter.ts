// The half of `phases` that comes after reading the log.
import { InputError } from "../core/errors.js";
import { analyseRun } from "../derive/run/analysis.js";
import type { Entry } from "../io/entry.js";
import { readDriverLog } from "../readers/text/driver/read.js";
import { detectPlatform } from "../readers/text/log/platform.js";
import { type DriverLogReport, driverLogReport } from "../reports/phases/driver-log.js";
import { judgeRun, RUN_TUNABLES } from "../reports/phases/findings.js";
import { phasesReport } from "../reports/phases/phases.js";
import type { LazyPhasesReport } from "../reports/phases/report.js";
import { runApplicableRules } from "../rules/rule.js";
import { DRIVER_LOG_RULES } from "../rules/stuck/index.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";
import type { PhasesOptions, RunInputs } from "./run-inputs.js";

export const checkThresholds = ({ thresholds }: PhasesOptions): void =>
  refuseUnknownThresholds(thresholds, RUN_TUNABLES);

export async function reportOnRun(inputs: RunInputs, { thresholds }: PhasesOptions): Promise<LazyPhasesReport> {
  const analysis = await analyseRun(inputs.run, inputs);
  return phasesReport(analysis, await judgeRun(analysis, thresholds));
}

/** `head` is the start of the log. */
export async function reportOnDriverLog(entry: Entry, head: string, options: PhasesOptions): Promise<DriverLogReport> {
  const { thresholds, tables, hudiVersion: version = null } = options;
  if (detectPlatform(head, null).engine === "flink") {
    throw new InputError(
      `${entry.location} is Flink's log, which has no phases. Give it to \`hudi-rca diagnose\`, or to \`hudi-rca table checkpoints TABLE --log\`.`,
    );
  }
  if (tables?.length || options.driverLog !== undefined) {
    throw new InputError(`${entry.location} is a driver log; \`--table\` and \`--driver-log\` go with an event log`);
  }
  const driverLog = await readDriverLog(entry, options);
  return driverLogReport(
    driverLog,
    await runApplicableRules(DRIVER_LOG_RULES, { driverLog, settings: [], version }, thresholds),
  );
}
