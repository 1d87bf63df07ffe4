// The code that a failure pattern can have beside its YAML. Each pattern's code is in a file of its own in `patterns/`.
import { findSetting, listOf, pointersToKeys, pointerTo } from "../../catalog/config.js";
import { type Confidence, pattern } from "../../catalog/patterns.js";
import { present } from "../../core/collections.js";
import type { Pointer, Severity } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";
import type { ProcessLog } from "../../readers/text/model.js";
import { notApplicable, type Observation, type Rule, type RuleInfo, rulesOver } from "../rule.js";
import { type Claim, claim, type Facts, type PatternMatch, type TableFault } from "./facts.js";

export interface PatternCode {
  /** The pattern, or the patterns that share all of this code. */
  ids: string[];
  /** Patterns of which this one can be a mere consequence. Table faults of those patterns are passed to `refine`. */
  followsFrom?: string[];
  /** Adds what the other evidence shows to a match that a trace gave. */
  refine?(facts: Facts, match: PatternMatch, underlying: TableFault[]): Refinement | Promise<Refinement>;
  /**
   * Called when every matched pattern lists this one in `followsFrom`. If it returns a match, that match replaces them
   * all.
   */
  takeOver?(facts: Facts): Promise<PatternMatch | null>;
  /** Those of its `ids` that are ruled out when the logs or a thread dump show that something holds the job up. */
  unlessHeldUp?: string[];
  /** Set when only a Spark job can show these patterns, so that they are ruled out for the symptom of a Flink job. */
  onlyOnSpark?: true;
  /** Set on a pattern so general that the index of Hudi's code explains its linkage errors better than its own text does. */
  keepsLinkageExplanation?: true;
  /** As for a rule: the symptom about rows that a finding of this pattern only shows to be possible. */
  hintsAt?: RuleInfo["hintsAt"];
  /** Rules that find the pattern when nothing was thrown. */
  rules?: DiagnosisRule[];
}

/**
 * What `refine` changes in a match. Its `reasons` are added to the match's reasons, or replace them if `restates` is
 * set. Every other field replaces the match's own.
 */
export type Refinement = Partial<PatternMatch> & { restates?: boolean };

/** The facts of a diagnosis, with two more that a rule can name in its `needs`. */
export interface DiagnosisFacts extends Facts {
  /** The settings of the writer that really ran. */
  writer: Setting[] | null;
  logs: ProcessLog[] | null;
}

/** A finding with a `match` is a case of a pattern, and is reported under that pattern's id. */
export type DiagnosisFinding = Observation & { id?: string; match?: PatternMatch };
export type DiagnosisRule = Rule<DiagnosisFacts, DiagnosisFinding>;

export const defineRule = rulesOver<DiagnosisFacts, DiagnosisFinding>();

/** What a rule about jobs that did not fail returns for a job that did. */
export const AFTER_FAILURE = notApplicable("The job failed, and that failure is diagnosed instead.");

/** A match of high confidence is always reported. A weaker one is a guess, shown only for a symptom that it explains. */
export function patternFinding(
  id: string,
  confidence: Confidence,
  reasons: Claim[],
  { severity = "warning", ...more }: Partial<PatternMatch> & { severity?: Severity } = {},
): DiagnosisFinding {
  return {
    id,
    severity,
    title: reasons.map(({ text }) => text).join(" ") || `${pattern(id)?.title}.`,
    detail: pattern(id)?.mechanism,
    evidence: reasons.flatMap(({ evidence }) => evidence),
    action: `Read \`hudi-rca explain ${id}\`.`,
    match: { id, confidence, reasons, details: {}, settled: confidence === "high", ...more },
  };
}

/** Marks a match as confirmed if at least one of the reasons is present. */
export const settledBy = (...reasons: (Claim | null | false | undefined)[]): Refinement => ({
  reasons: reasons.filter(present),
  settled: reasons.some(present),
});

/** Quotes a setting's value after the words in `lead`, if the evidence shows it. */
export function settingClaim({ settings }: Facts, key: string, lead: string): Claim | null {
  const setting = findSetting(settings, key);
  return setting && claim(`${lead} \`${setting.value}\`.`, pointerTo(setting));
}

export const tableAndWriterSettings = (facts: Facts): Setting[] => [
  ...(facts.tableProperties ?? []),
  ...facts.settings,
];

/** Pointers to those of the keys that the table or the writer sets. */
export function pointersTo(facts: Facts, ...keys: string[]): Pointer[] {
  return pointersToKeys(tableAndWriterSettings(facts), keys);
}

/** The record key's fields as the table stores them, or else as the writer asks for them. */
export function recordKeyFields(facts: Facts): string[] {
  const stored = listOf(tableAndWriterSettings(facts), "hoodie.table.recordkey.fields");
  return stored ?? listOf(facts.settings, "hoodie.datasource.write.recordkey.field") ?? [];
}
