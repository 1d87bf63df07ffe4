import { SYMPTOMS } from "../catalog/patterns.js";
import { QUERY_ENGINES } from "../catalog/query-engines.js";
import { givenVersion } from "../catalog/version.js";
import { InputError } from "../core/errors.js";
import { series } from "../core/format.js";
import { gatherEvidence } from "../evidence/gather.js";
import type { OpenOptions } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { type DiagnosisOptions, diagnoseEvidence } from "../reports/diagnose/diagnose.js";
import type { LazyDiagnosisReport } from "../reports/diagnose/report.js";
import { ALL_RULES } from "../rules/registry.js";
import { isRowSymptom } from "../rules/rows/facts.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";

export interface DiagnoseOptions extends OpenOptions, DiagnosisOptions {}

/** `diagnose` for the command line, which only prints the report. As in `lazyPhases`, stages are made as they are read. */
export const lazyDiagnose = libraryCall(async function lazyDiagnose(
  locations: string[],
  options: DiagnoseOptions = {},
): Promise<LazyDiagnosisReport> {
  refuseBadOptions(options);
  // This is the only diagnosing call that opens data files, so no record key can reach a bundle or a sweep.
  const reading = { ...options, readsRows: isRowSymptom(options.symptom) };
  return await diagnoseEvidence(await gatherEvidence(locations, reading), reading);
});

export function refuseBadOptions({ hudiVersion, symptom, reader, thresholds }: DiagnoseOptions): void {
  givenVersion(hudiVersion);
  if (symptom !== undefined && !SYMPTOMS.includes(symptom)) {
    throw new InputError(`${symptom} is not a symptom; choose ${series(SYMPTOMS, Infinity, "or")}`);
  }
  if (reader !== undefined && !QUERY_ENGINES.includes(reader)) {
    throw new InputError(`${reader} is not a reader; choose ${series(QUERY_ENGINES, Infinity, "or")}`);
  }
  if (reader && symptom !== "stale-reads")
    throw new InputError("a reader can be named only for the symptom stale-reads");
  refuseUnknownThresholds(thresholds, ALL_RULES);
}
