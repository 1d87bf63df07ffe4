// Builds the report of `diagnose` from the gathered evidence.

import { pattern, patternFor, type Symptom } from "../../catalog/patterns.js";
import { operationInfo, phaseInfo } from "../../catalog/workflow.js";
import { present, unique } from "../../core/collections.js";
import type { Finding } from "../../core/finding.js";
import { truncate } from "../../core/format.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import type { Evidence, EvidenceKind } from "../../evidence/evidence.js";
import { frameText } from "../../readers/text/trace/frame.js";
import type { Facts, Failure, LocatedTrace } from "../../rules/failures/facts.js";
import { CHECKS } from "../../rules/health/index.js";
import { ALL_RULES, ruleNamed } from "../../rules/registry.js";
import { isRowSymptom } from "../../rules/rows/facts.js";
import { joinResults, type Overrides, type RuleInfo, withoutOverlap } from "../../rules/rule.js";
import { factsFirst } from "../../rules/severity.js";
import { judgeRun } from "../phases/findings.js";
import { phasesReport } from "../phases/phases.js";
import { attribute } from "./attribute.js";
import { type FactOptions, gatherDiagnosisFacts } from "./facts.js";
import { runDiagnosisRules } from "./findings.js";
import { flinkLead, judgeFlinkJob } from "./flink.js";
import { chooseSteps } from "./next-steps.js";
import { decideOutcome } from "./outcome.js";
import type { Cause, LazyDiagnosisReport, Narration } from "./report.js";
import { chooseCautions, chooseRequests } from "./requests.js";
import type { RowOptions } from "./rows/examine.js";
import { diagnoseStall } from "./stall.js";

export type DiagnosisOptions = FactOptions & RowOptions;

const RUNGS: Record<EvidenceKind, number> = {
  trace: 0,
  "writer-config": 1,
  "table-properties": 1,
  schema: 1,
  "health-report": 2,
  "layout-report": 2,
  table: 2,
  "query-result": 2,
  "driver-log": 3,
  "thread-dump": 3,
  "event-log": 4,
  "executor-log": 5,
};

/** A message can hold two whole schemas, or a row of the user's data. */
const LONGEST_MESSAGE = 2000;

/** The report, with its secrets not yet masked. */
export async function diagnoseEvidence(
  evidence: Evidence,
  options: DiagnosisOptions = {},
): Promise<LazyDiagnosisReport> {
  return diagnoseFacts(await gatherDiagnosisFacts(evidence, options), options);
}

export async function diagnoseFacts(facts: Facts, options: RowOptions = {}): Promise<LazyDiagnosisReport> {
  const { symptom, failure } = facts;
  if (failure || !isRowSymptom(symptom)) return diagnoseJob(facts, options.thresholds);
  // This brings in the Parquet reader, which no other diagnosis needs.
  const { diagnoseRows } = await import("./rows/diagnose-rows.js");
  return diagnoseRows(await diagnoseJob({ ...facts, symptom: null }, options.thresholds), facts, symptom, options);
}

async function diagnoseJob(facts: Facts, thresholds?: Overrides): Promise<LazyDiagnosisReport> {
  const { evidence, failure, operation, run, table } = facts;
  const stall = mayStall(facts) ? await diagnoseStall(facts, thresholds) : NO_STALL;
  const flink = await judgeFlinkJob(facts, thresholds);
  const others = await runDiagnosisRules(facts, thresholds);
  const { attribution, candidates, code } = await attribute(facts, others.answers, [
    ...stall.ruledOut,
    ...flink.ruledOut,
  ]);
  const attributed = patternFor(attribution);
  const suspected = attributed ? [attributed] : candidates.flatMap(({ id }) => pattern(id) ?? []);
  const phases = run && phasesReport(run, await judgeRun(run, thresholds));
  // A schema that a trace quotes is part of that trace.
  const kinds = evidence.inputs.flatMap(({ kinds }) =>
    kinds.filter((kind) => kind !== "schema" || !kinds.includes("trace")),
  );
  const bareTrace = kinds.every((kind) => kind === "trace") && !facts.symptom;
  const doing = failure ? (failure.operation ?? (operation?.status === "failed" ? operation.type : null)) : null;
  const isNew = ({ id }: { id: string }): boolean => !stall.checked.some((rule) => rule.id === id);
  // Advice about speed is left out when the run failed.
  const advice = {
    findings: failure ? [] : (phases?.findings ?? []).filter(isNew),
    checked: (phases?.checked ?? []).filter(isNew),
  };
  const results = joinResults([flink, stall, advice, others]);
  const { findings, checked } = withoutOverlap(results, rulesThatMayCover(facts), table?.properties.name);
  findings.sort(factsFirst);
  const answer = failure ? undefined : findings.find((finding) => explains(finding, facts.symptom));
  const { outcome, doubt } = decideOutcome(facts, attributed !== undefined, findings);
  // Where a job is waiting says nothing about wrong rows. So a finding about a wait leads the report only if the
  // symptom is about time, or there is no symptom.
  const isAboutTime = facts.symptom === null || facts.symptom === "stalled" || facts.symptom === "no-new-data";
  const waiting = isAboutTime ? (stall.lead ?? (failure || facts.symptom ? null : flinkLead(findings))) : null;
  // A write that may have been lost matters more than lost time, unless the job could not go on at all.
  const isGraver = doubt?.severity === "warning" && waiting?.severity !== "critical";
  const lead = answer ?? (isGraver ? doubt : (waiting ?? doubt));
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "diagnosis",
    outcome,
    evidence: evidence.inputs,
    rung: Math.max(0, ...kinds.map((kind) => RUNGS[kind])),
    symptom: facts.symptom,
    hudiVersion: facts.hudiVersion,
    releases: facts.releaseFit?.releases ?? null,
    cause: failure && describeCause(failure),
    underlyingCause: failure?.behind ? describeCause(failure.behind) : null,
    phase: failure?.phase ?? null,
    operation: doing,
    instant: failure?.instant ?? null,
    table:
      operation?.table ??
      table?.properties.name ??
      evidence.logs.map(({ tableName }) => tableName).find(present) ??
      null,
    attribution,
    // Once a finding explains the symptom, a pattern that nothing points to is only noise.
    candidates: answer ? candidates.filter(({ reasons }) => reasons.length > 0) : candidates,
    lead,
    rows: null,
    narration: failure && !attributed && attribution.origin !== "not-hudi" ? narrateFailure(failure, doing) : null,
    code: code?.reading ?? null,
    ...chooseSteps(facts, attributed, attribution, code, bareTrace),
    cautions: outcome === "no-failure" ? [] : chooseCautions(facts, attributed, bareTrace),
    requests: outcome === "no-failure" ? [] : chooseRequests(facts, attribution, suspected, lead, code),
    findings: findings.filter((finding) => finding.id !== attribution.id || isAboutOtherTable(finding, facts)),
    checked,
    phases,
    warnings: unique([
      ...evidence.warnings,
      ...facts.warnings,
      ...stall.warnings,
      ...evidence.tables.flatMap(({ table }) => table.warnings),
    ]),
  };
}

const isAboutOtherTable = (finding: Finding, { otherTables }: Facts): boolean => otherTables.findings.includes(finding);

/** A rule that does not explain the symptom must not hide one that does. */
function rulesThatMayCover({ symptom, faults }: Facts): RuleInfo[] {
  const isAsked = (id: string) => symptom !== null && ruleNamed(id)?.symptoms?.includes(symptom);
  // A health check may have found its fault in another table, or only as the effect of another fault.
  const isShown = (id: string) => !CHECKS.some((check) => check.id === id) || faults?.some(({ check }) => check === id);
  return ALL_RULES.flatMap(({ covers, ...rule }) =>
    covers && isShown(rule.id) ? { ...rule, covers: covers.filter((id) => isAsked(rule.id) || !isAsked(id)) } : [],
  );
}

/** Whatever would save time in a run explains slow writes, whichever rule found it. */
function explains({ id, gainMs }: Finding, symptom: Symptom | null): boolean {
  const declared = ruleNamed(id)?.symptoms;
  return declared ? declared.some((one) => one === symptom) : symptom === "slow-writes" && gainMs !== undefined;
}

const NO_STALL = { findings: [], checked: [], lead: null, ruledOut: [], warnings: [] };

/**
 * Whether to run the rules about stalls. After a failure, only the gaps in an event log and the problems of a
 * multi-table HoodieStreamer are of interest.
 */
function mayStall({ run, failure, settings, evidence: { logs, threadDumps, configs } }: Facts): boolean {
  const multiTable = logs.some(({ notices }) => notices.some(({ text }) => /MultiTable|for topics/.test(text)));
  const isFlinks = settings.some(({ key }) => key === "write.operation");
  const hung = !failure && (isFlinks || threadDumps.length > 0 || logs.some(({ start }) => start !== null));
  return run !== null || multiTable || hung || configs.some(({ streamer }) => streamer);
}

function describeCause({ trace: { cause, firstHudiFrame }, at }: LocatedTrace): Cause {
  return {
    class: cause.class || null,
    message: truncate(cause.message, LONGEST_MESSAGE),
    firstHudiFrame: firstHudiFrame && frameText(firstHudiFrame),
    evidence: at,
  };
}

function narrateFailure({ phase }: Failure, operation: string | null): Narration {
  const info = phase && phase !== "unknown" ? phaseInfo(phase) : null;
  return {
    operation: operationInfo(operation ?? "")?.summary ?? null,
    phase: info?.summary ?? null,
    possibleCauses: info?.failureCauses ?? [],
  };
}
