import { type Command, Option } from "commander";
import type { DiagnoseOptions } from "../../../api/diagnose.js";
import { patterns } from "../../../catalog/patterns.js";
import { QUERY_ENGINES } from "../../../catalog/query-engines.js";
import type { LazyDiagnosisReport } from "../../../reports/diagnose/report.js";
import { type GateFlags, gate, withGate } from "../gate.js";
import { hudiVersionOption, symptomOption } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

type Flags = OutputFlags & GateFlags & DiagnoseOptions;

export function register(parent: Command): void {
  const command = reportCommand(
    parent,
    "diagnose <evidence...>",
    "why a job failed or stalled, from traces, logs, configs, event logs and tables in any mix",
    [
      "diagnose trace.txt",
      "diagnose driver.log s3://logs/application_1712_0042 s3://lake/orders",
      "diagnose writer.properties s3://lake/orders --symptom duplicates",
    ],
  )
    .addOption(symptomOption())
    .addOption(
      new Option("--reader <engine>", "for stale reads, the engine that runs the query").choices(QUERY_ENGINES),
    )
    .addOption(hudiVersionOption());

  withGate(command).action(async (evidence: string[], flags: Flags) => {
    const { lazyDiagnose } = await import("../../../api/lazy-diagnose.js");
    const { symptom, reader, hudiVersion, threshold: thresholds } = flags;
    const report = await lazyDiagnose(evidence, { ...reading(), symptom, reader, hudiVersion, thresholds });
    await emit(report, flags, () => import("../../../render/views/diagnose.js"));
    gate(report, flags, {
      failed: hasFailed(report),
      durationMs: report.phases && report.phases.end - report.phases.start,
      isUnfinished: report.phases?.application.finished === false,
      fault: faultOutsideFindings(report),
      whyUnsettled: whyUnsettled(report),
      attribution: report.attribution.id,
      ids: patterns().map(({ id }) => id),
      unexamined: unexaminedPatterns(report),
    });
  });
}

/** `null` unless the evidence shows how the job ended. A table or a config alone does not. */
function hasFailed({ outcome, phases, evidence }: LazyDiagnosisReport): boolean | null {
  if (outcome === "failed") return true;
  if (outcome === "unclear") return null;
  const hasLog = evidence.some(({ kinds }) => kinds.includes("driver-log") || kinds.includes("trace"));
  return phases?.application.finished || (hasLog && outcome === "no-failure") ? false : null;
}

/** The failure, or a pattern that is certain, is in `attribution` and is not repeated as a finding. */
function faultOutsideFindings({
  outcome,
  attribution: { id, category, confidence },
}: LazyDiagnosisReport): string | null {
  if (category === "not-a-failure") return null;
  if (outcome === "failed") return "the run failed";
  return id && confidence?.family === "high" ? `found ${id}` : null;
}

function whyUnsettled({ outcome, rows, lead, attribution }: LazyDiagnosisReport): string | null {
  if (outcome === "unclear" || outcome === "unfinished") return "the input does not show how the job ended";
  const isAnswered = rows
    ? rows.verdict !== "unknown"
    : (lead && !lead.unconfirmed) || attribution.category === "not-a-failure";
  return outcome === "symptom" && !isAnswered ? "the input does not settle the cause of the symptom" : null;
}

/** The patterns that throw nothing and show only in a table, when no table was given. */
function unexaminedPatterns({ evidence }: LazyDiagnosisReport): string[] {
  if (evidence.some(({ kinds }) => kinds.includes("table") || kinds.includes("health-report"))) return [];
  return patterns().flatMap(({ id, symptoms, needs }) => (symptoms.length > 0 && needs.includes("table") ? id : []));
}
