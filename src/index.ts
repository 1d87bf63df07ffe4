// The library. Each call reads its inputs, changes nothing, prints nothing, and gives the report that `--json` prints.

export * from "./api/bundle.js";
export * from "./api/compare.js";
export * from "./api/config.js";
export * from "./api/diagnose.js";
export * from "./api/explain.js";
export * from "./api/phases.js";
export * from "./api/repro.js";
export * from "./api/schema.js";
export * from "./api/sweep.js";
export * from "./api/table.js";
export * from "./api/table-health.js";
export * from "./api/table-rows.js";
export * from "./api/upgrade.js";
export { InputError } from "./core/errors.js";
export type * from "./core/finding.js";
export { PHASES, type Phase } from "./core/phase.js";
export type { Report } from "./core/report.js";
export type { Setting } from "./core/setting.js";
export type { Gap, Operation } from "./derive/run/model.js";
export type { OpenOptions } from "./io/open.js";
export { Redaction, redacted } from "./privacy/redaction.js";
export type { CompareReport, TrendReport } from "./reports/compare/report.js";
export type { DiagnosisReport } from "./reports/diagnose/report.js";
export type { DriverLogReport } from "./reports/phases/driver-log.js";
export type { PhasesReport, StageReport } from "./reports/phases/report.js";
