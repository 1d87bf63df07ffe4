// The diagnosis of duplicates, missing rows and updates that do not show.

import { pattern } from "../../../catalog/patterns.js";
import { groupBy, unique } from "../../../core/collections.js";
import type { Finding } from "../../../core/finding.js";
import { type DuplicateCause, duplicateCauses } from "../../../rules/duplicates/index.js";
import { claim, type Facts, type PatternMatch } from "../../../rules/failures/facts.js";
import { codeFor } from "../../../rules/failures/refine.js";
import { ruleNamed } from "../../../rules/registry.js";
import { allowedBySettings, type Possibility } from "../../../rules/rows/allowed.js";
import { queryRemovesRows } from "../../../rules/rows/dropped.js";
import type { RowSymptom } from "../../../rules/rows/facts.js";
import { judgeRows } from "../../../rules/rows/index.js";
import { joinResults, type RuleResults } from "../../../rules/rule.js";
import { factsFirst } from "../../../rules/severity.js";
import { repairFor } from "../../table/duplicates/repair.js";
import { chooseRemedies, NO_PLAN } from "../advice.js";
import { buildConclusion } from "../attribute.js";
import type { LazyDiagnosisReport } from "../report.js";
import { examineRows, type RowOptions } from "./examine.js";
import { cannotTell, describeCoverage, isConclusive, nothingWrong } from "./no-cause.js";
import { decidingQuery } from "./query.js";
import type { RowsReport } from "./report.js";

interface RowDiagnosis extends RuleResults {
  lead: Finding;
  report: RowsReport;
  /** The catalog's patterns: the one that the lead is a case of, or else those that the settings allow. */
  matches: PatternMatch[];
  warnings: string[];
}

const PATTERN_OF_CAUSE: Partial<Record<DuplicateCause["cause"], string>> = {
  "partition-changed": "HUDI-RCA-013",
  "no-lookup": "HUDI-RCA-013",
  "one-batch": "HUDI-RCA-013",
  "key-spelling": "HUDI-RCA-008",
  "partition-spelling": "HUDI-RCA-008",
};

/** The health checks whose faults make a query show other rows than were committed. */
const CHECKS_OF_SYMPTOM: Record<RowSymptom, string[]> = {
  duplicates: ["duplicate-base-files"],
  "missing-rows": ["hidden-writes", "committed-files", "mdt-sync"],
  "not-updated": ["hidden-writes", "mdt-sync"],
};

/** Adds the answer for the symptom to `general`, the diagnosis of the same evidence without any symptom. */
export async function diagnoseRows(
  general: LazyDiagnosisReport,
  facts: Facts,
  symptom: RowSymptom,
  options: RowOptions,
): Promise<LazyDiagnosisReport> {
  const { lead, matches, report, findings, checked, warnings } = await findCause(facts, symptom, options);
  const isJudgedAgain = ({ id }: { id: string }): boolean => checked.some((rule) => rule.id === id);
  const isAnswered = ({ id }: Finding): boolean => (codeFor(id) ?? ruleNamed(id))?.hintsAt === symptom;
  const others = general.findings.filter(
    (finding) => finding === lead || !(isJudgedAgain(finding) || isAnswered(finding)),
  );
  const { attribution, candidates } = buildConclusion(
    matches.find(({ settled }) => settled),
    matches,
  );
  const likeliest = symptom === "duplicates" && !report.counted && pattern(candidates[0]?.id ?? "");
  return {
    ...general,
    attribution,
    candidates,
    // A confirmed cause has its own remedy. Otherwise the steps say what to do if the query confirms the most likely
    // candidate.
    ...(likeliest ? chooseRemedies(likeliest, matches[0]?.variant ?? null, facts) : NO_PLAN),
    outcome: "symptom",
    symptom,
    lead,
    rows: report,
    requests: [],
    findings: [...findings, ...others],
    checked: [...checked, ...general.checked.filter((rule) => !isJudgedAgain(rule))],
    warnings: unique([...general.warnings, ...warnings, ...(facts.table?.warnings ?? [])]),
  };
}

async function findCause(facts: Facts, symptom: RowSymptom, options: RowOptions): Promise<RowDiagnosis> {
  const examination = await examineRows(facts, symptom, options);
  const { keys, job, writes } = examination;
  const ofRows = await judgeRows(examination, options.thresholds);
  // An update that was stored as a second row leaves the old row in view.
  const ofKeys = keys && symptom !== "missing-rows" ? await duplicateCauses(keys, options.thresholds, job) : null;
  const causes = (ofKeys?.findings ?? [])
    .filter(({ cause }) => symptom === "duplicates" || cause !== "by-design")
    .filter((found) => facts.table !== null || isClearWithoutTimeline(found, keys?.counts.keys ?? 0));
  const ofCauses = causes.map(asFinding);
  const own = joinResults([ofRows, { findings: ofCauses, checked: ofKeys?.checked ?? [] }]);
  const faults = (facts.faults ?? []).filter(({ check }) => CHECKS_OF_SYMPTOM[symptom].includes(check));
  const explaining = examination.whyNoKeys === null ? faults.map(({ finding }) => finding) : [];
  const [found] = [...own.findings, ...explaining].sort(factsFirst);

  const rules = await examination.recordRules();
  const isSettled = found !== undefined && !found.unconfirmed;
  // A rule that failed has ruled nothing out.
  const hasSeenAll = isConclusive(examination) && own.checked.every(({ status }) => status !== "rule-error");
  const isSound = !found && hasSeenAll;
  const hasResult = Boolean(examination.batch ?? (keys && !keys.coverage));
  const needsQuery = !hasResult && (isSound ? symptom !== "duplicates" : !isSettled);
  const sql = needsQuery ? await decidingQuery(facts, symptom, rules) : null;
  const allowed = isSettled || isSound ? [] : allowedBySettings(symptom, facts, rules);
  const noCause = (): Finding =>
    hasSeenAll ? nothingWrong(examination, rules) : cannotTell(examination, allowed, sql !== null);
  // Most queries filter rows. So if the only finding is that the query may have removed rows, it is told together with
  // what was found to be sound.
  const isOnlyDoubt = found?.id === queryRemovesRows.id && hasSeenAll;
  const lead = isOnlyDoubt ? { ...found, title: `${noCause().title} ${found.title}` } : (found ?? noCause());
  const cause = causes[ofCauses.indexOf(lead)]?.cause;
  const patternId = (cause && PATTERN_OF_CAUSE[cause]) ?? pattern(lead.id)?.id;
  return {
    ...own,
    lead,
    matches: patternId ? [provedMatch(patternId, lead)] : possibleMatches(allowed),
    warnings: examination.warnings,
    report: {
      verdict:
        cause === "by-design" ? cause : isSettled ? "cause" : found ? "possible-cause" : isSound ? "sound" : "unknown",
      example: lead === ofRows.findings[0] ? ofRows.example : null,
      notes: describeCoverage(examination),
      ledgers: writes.map(({ instant, operation, ledger }) => ({ instant, operation, ledger })),
      counted: keys?.counts ?? null,
      coverage: keys?.coverage ?? null,
      sql,
      repair: keys && cause ? await repairFor(keys, causes) : null,
    },
  };
}

/** A query's result has no operations and no partition names. Keys that are nearly all in several partitions may be snapshots. */
const isClearWithoutTimeline = ({ cause, keys }: DuplicateCause, keysInTable: number): boolean =>
  cause === "bucket-count" || (cause === "partition-changed" && keys < keysInTable / 2);

const provedMatch = (id: string, { title, evidence }: Finding): PatternMatch => ({
  id,
  confidence: "high",
  reasons: [claim(title, ...evidence)],
  details: {},
  settled: true,
});

function possibleMatches(allowed: Possibility[]): PatternMatch[] {
  return [...groupBy(allowed, ({ pattern }) => pattern)].flatMap(([id, own]): PatternMatch[] => {
    const reasons = own.map(({ text, evidence }) => claim(text, ...evidence));
    return id ? [{ id, variant: own[0]?.variant, confidence: "low", reasons, details: {} }] : [];
  });
}

function asFinding({
  cause,
  keys,
  began,
  beganIsExact,
  commits,
  ...finding
}: DuplicateCause & { id: string }): Finding {
  return finding;
}
