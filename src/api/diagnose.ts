import { libraryCall } from "../privacy/exit.js";
import type { DiagnosisReport } from "../reports/diagnose/report.js";
import { asPlainData } from "../reports/phases/phases.js";
import { type DiagnoseOptions, lazyDiagnose, refuseBadOptions } from "./lazy-diagnose.js";

export { type DiagnoseOptions, refuseBadOptions };

/** Why a job failed or stalled, from traces, logs, configs, schemas, event logs and tables in any mix. */
export const diagnose = libraryCall(async function diagnose(
  locations: string[],
  options: DiagnoseOptions = {},
): Promise<DiagnosisReport> {
  const report = await lazyDiagnose(locations, options);
  return { ...report, phases: report.phases && asPlainData(report.phases) };
});
