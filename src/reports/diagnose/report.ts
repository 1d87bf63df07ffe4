import type { Gate } from "../../catalog/ladders.js";
import type { Category, Confidence, Symptom } from "../../catalog/patterns.js";
import type { Change, Finding, Pointer, RuleStatus } from "../../core/finding.js";
import type { Phase } from "../../core/phase.js";
import type { Report } from "../../core/report.js";
import type { SourcedValue } from "../../derive/run/model.js";
import type { Input } from "../../evidence/evidence.js";
import type { CodeReading } from "../../rules/failures/code/model.js";
import type { Claim } from "../../rules/failures/facts.js";
import type { LazyPhasesReport, PhasesReport } from "../phases/report.js";
import type { RowsReport } from "./rows/report.js";

export type { Claim };

/** Why a job failed or stalled, as far as the evidence shows. In all its text, backticks mark code. */
export interface DiagnosisReport extends Report<"diagnosis"> {
  /**
   * `unfinished`: the log stops with no failure, so the job still runs or its driver was killed. `unclear`: no failure
   * ended the job, but the logs do not show a success either, and a finding says why. `no-failure`: every job in the
   * evidence ended cleanly.
   */
  outcome: "failed" | "symptom" | "unfinished" | "unclear" | "no-failure";
  /** Each input, and how it was read. */
  evidence: Input[];
  /**
   * How much evidence was supplied, as the highest of these: 0 for a trace, 1 for a config or schema, 2 for the table's
   * state, 3 for a driver log, 4 for an event log, and 5 for an executor log.
   */
  rung: number;
  symptom: Symptom | null;
  hudiVersion: SourcedValue | null;
  /** The Hudi releases that the trace's frames fit, oldest first. Empty if they fit none, and `null` without frames that tell. */
  releases: string[] | null;
  cause: Cause | null;
  /** When `cause` is a lost executor or a failed fetch: the earlier fault that took the executor away. */
  underlyingCause: Cause | null;
  /** Where it failed. */
  phase: Phase | null;
  /** Hudi's word for what it was doing: `upsert`, `compaction`. */
  operation: string | null;
  instant: string | null;
  table: string | null;
  attribution: Attribution;
  /** The patterns that more evidence could confirm. */
  candidates: Candidate[];
  /** With no failure: the finding that best explains the symptom, or says where the job is stuck, or what it waits for. */
  lead: Finding | null;
  /** What the index of Hudi's code says about the failure. `null` without one, and when the fault is not Hudi's. */
  code: CodeReading | null;
  /** Set for the symptoms `duplicates`, `missing-rows` and `not-updated`, when nothing failed. */
  rows: RowsReport | null;
  /** Set when a failure matches no pattern. */
  narration: Narration | null;
  /** In order. A bare trace gets only the first, if that is safe, unless no further evidence could change them. */
  steps: ShownStep[];
  /** The shared procedures that go with the steps. */
  ladders: { id: string; title: string; steps: ShownStep[] }[];
  /** Steps that are left out, because the evidence shows that their condition does not hold. */
  ruledOut: { text: string; condition: string }[];
  /** What depends on the release, the vendor or the engine. */
  cautions: string[];
  /** What would raise confidence. */
  requests: Request[];
  /** Everything else worth knowing. */
  findings: Finding[];
  checked: RuleStatus[];
  /** Set when there is an event log. */
  phases: PhasesReport | null;
}

/** The same report, with stages that may be made as they are read. */
export type LazyDiagnosisReport = Omit<DiagnosisReport, "phases"> & { phases: LazyPhasesReport | null };

/** The innermost cause of the failure that ended the job. */
export interface Cause {
  /** In full. `null` for a paste that has only the message. */
  class: string | null;
  message: string;
  firstHudiFrame: string | null;
  evidence: Pointer;
}

export interface Attribution {
  /** `null` when no pattern is established. */
  id: string | null;
  title: string | null;
  category: Category | "unclassified";
  /** The sub-case of the pattern. */
  variant: string | null;
  /**
   * `family` is the confidence in the pattern, and `specifics` the confidence in the column, key, file or instant that
   * is named. `null` with no pattern.
   */
  confidence: { family: Confidence; specifics: Confidence } | null;
  /** Set when the fault is not Hudi's. */
  origin: "user-code" | "not-hudi" | null;
  /** The evidence for the pattern in this case. */
  reasons: Claim[];
  /** Why it happens in general. */
  mechanism: string | null;
  /** What the message names, such as `column` or `file`. */
  details: Record<string, string>;
}

export interface Candidate {
  id: string;
  title: string;
  reasons: Claim[];
}

export interface Narration {
  /** What Hudi was doing. */
  operation: string | null;
  /** What happens in the phase that failed. */
  phase: string | null;
  /** What commonly fails there. These are possibilities, not findings. */
  possibleCauses: string[];
}

export interface ShownStep {
  text: string;
  /** What the step depends on, where the evidence does not say whether it holds. */
  onlyIf: string | null;
  changes: Change[];
  /** Set when the step can change rows or drop history: what it can lose for good. */
  loss?: string;
  /** What must be true before such a step is taken. */
  precondition?: string;
  counterIntuitive: string | null;
  /** Set when a human must decide, with the words that say so. */
  gate: { kind: Gate; notice: string } | null;
}

export interface Request {
  /** A piece of evidence, or a question. */
  text: string;
  /** How to get the evidence. */
  how?: string;
  /** The command that would read it, where the evidence names its path. */
  command: string | null;
}
