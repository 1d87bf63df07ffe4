// The diagnosis of duplicates, missing rows and updates that do not show.
import { pattern } from "../../../catalog/patterns.js";
import { groupBy } from "../../../core/collections.js";
import type { Finding } from "../../../core/finding.js";
import type { KeyCounts } from "../../../derive/keys/duplicates.js";
import type { KeyCoverage } from "../../../derive/keys/snapshot.js";
import type { LedgerEntry } from "../../../derive/ledger/model.js";
import { tableWrites } from "../../../derive/ledger/table-writes.js";
import { type DuplicateCause, duplicateCauses } from "../../../rules/duplicates/index.js";
import { describeJob } from "../../../rules/failures/conditions.js";
import { claim, type Facts, type PatternMatch } from "../../../rules/failures/facts.js";
import { tableAndWriterSettings } from "../../../rules/failures/pattern-code.js";
import { allowedBySettings } from "../../../rules/rows/allowed.js";
import type { RowSymptom } from "../../../rules/rows/facts.js";
import { judgeRows } from "../../../rules/rows/index.js";
import { factsFirst, joinResults, type Overrides, type RuleResults } from "../../../rules/rule.js";
import { type Repair, repairFor } from "../../table/duplicates/repair.js";
import { judgeLedgers } from "../../table/ledger-findings.js";
import { examineRows, type RowOptions } from "./examine.js";
import { cannotTell, describeCoverage, isConclusive, nothingWrong } from "./no-cause.js";
import { decidingQuery } from "./query.js";

export interface RowsReport {
  /** `sound` means that no cause was found in what `notes` says was examined. */
  verdict: "cause" | "possible-cause" | "by-design" | "sound" | "unknown";
  /** What was read, and what was not. */
  notes: string[];
  /** The writes that were examined, oldest first. */
  ledgers: LedgerEntry[];
  /** Of the data files that were read, or from the result of the query. */
  counted: KeyCounts | null;
  coverage: KeyCoverage | null;
  /** Where the cause is not settled: a query that only reads, whose output `diagnose` takes as an input. */
  sql: string | null;
  /** For duplicates: Spark SQL that writes a corrected copy. */
  repair: Repair | null;
}

export interface RowDiagnosis extends RuleResults {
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

/** `otherFindings` are those of the rest of the diagnosis, of which a fault of the table can be the answer. */
export async function diagnoseRows(
  facts: Facts,
  symptom: RowSymptom,
  otherFindings: Finding[],
  options: RowOptions,
): Promise<RowDiagnosis> {
  const examination = await examineRows(facts, symptom, options);
  const { keys, job, writes } = examination;
  const ofRows = await judgeRows(examination, options.thresholds);
  // An update that was stored as a second row leaves the old row in view.
  const ofKeys = keys && symptom !== "missing-rows" ? await duplicateCauses(keys, options.thresholds, job) : null;
  const causes = (ofKeys?.findings ?? []).filter(({ cause }) => symptom === "duplicates" || cause !== "by-design");
  const own = joinResults([ofRows, { findings: causes.map(asFinding), checked: ofKeys?.checked ?? [] }]);
  const faults = (facts.faults ?? []).filter(({ check }) => CHECKS_OF_SYMPTOM[symptom].includes(check));
  const isExplaining = ({ id, title }: Finding): boolean =>
    (examination.whyNoKeys === null && faults.some(({ summary }) => summary === title)) ||
    (symptom === "duplicates" && !keys && id === "insert-repeats-keys");
  const [found] = [...own.findings, ...otherFindings.filter(isExplaining)].sort(factsFirst);

  const rules = await examination.recordRules();
  const isSettled = found !== undefined && !found.unconfirmed;
  const isSound = !found && isConclusive(examination);
  const needsQuery = isSound ? symptom !== "duplicates" && !examination.batch : !isSettled;
  const sql = needsQuery ? await decidingQuery(facts, symptom, rules) : null;
  const allowed = isSettled || isSound ? [] : allowedBySettings(symptom, tableAndWriterSettings(facts), rules);
  const lead = found ?? (isSound ? nothingWrong(examination, rules) : cannotTell(examination, allowed, sql !== null));
  const cause = causes.find(({ title }) => title === lead.title)?.cause;
  const patternId = (cause && PATTERN_OF_CAUSE[cause]) ?? pattern(lead.id)?.id;
  const possible = [...groupBy(allowed, (possibility) => possibility.pattern)].flatMap(([id, claims]) =>
    id ? { id, confidence: "low" as const, reasons: claims.map(({ text, evidence }) => ({ text, evidence })), details: {} } : [],
  );
  return {
    ...own,
    lead,
    matches: patternId
      ? [{ id: patternId, confidence: "high", reasons: [claim(lead.title, ...lead.evidence)], details: {}, settled: true }]
      : possible,
    warnings: examination.warnings,
    report: {
      verdict: cause === "by-design" ? cause : isSettled ? "cause" : found ? "possible-cause" : isSound ? "sound" : "unknown",
      notes: describeCoverage(examination),
      ledgers: writes.map(({ instant, operation, ledger }) => ({ instant, operation, ledger })),
      counted: keys?.counts ?? null,
      coverage: keys?.coverage ?? null,
      sql,
      repair: keys && cause ? await repairFor(keys, causes) : null,
    },
  };
}

function asFinding({ cause, keys, began, beganIsExact, commits, ...finding }: DuplicateCause & { id: string }): Finding {
  return finding;
}

/** Enough to show how the table is written now. */
const RECENT_WRITES = 20;

/** What the ledgers of a table's newest writes show with no symptom. The writes of an event log are judged with its run. */
export async function judgeTableAlone(facts: Facts, thresholds?: Overrides): Promise<RuleResults> {
  const { table, run, failure } = facts;
  if (!table?.hasContent || run || failure) return { findings: [], checked: [] };
  const { writes } = await tableWrites(table, RECENT_WRITES);
  const { findings, checked } = await judgeLedgers(writes, table, describeJob(facts), thresholds);
  return { findings, checked: checked.filter(({ status }) => status !== "missing-evidence") };
}
