import type { Category, Confidence, Symptom } from "../../catalog/patterns.js";
import type { QueryEngine } from "../../catalog/query-engines.js";
import type { Finding, Pointer, RuleStatus } from "../../core/finding.js";
import type { Phase } from "../../core/phase.js";
import type { Setting } from "../../core/setting.js";
import type { RunAnalysis } from "../../derive/run/analysis.js";
import type { Operation, PhasedStage, SourcedValue } from "../../derive/run/model.js";
import type { TableFacts } from "../../derive/table/facts.js";
import type { CheckpointRound, PendingInstant } from "../../derive/table/model.js";
import type { ReleaseFit } from "../../derive/trace/releases.js";
import type { Evidence } from "../../evidence/evidence.js";
import type { Table } from "../../readers/hudi/table.js";
import type { Column, Trace } from "../../readers/text/model.js";
import type { RuleResults } from "../rule.js";

/** What the evidence says, once all of it is put together. */
export interface Facts {
  evidence: Evidence;
  symptom: Symptom | null;
  /** The engine that runs the query, where the user has named it. */
  reader: QueryEngine | null;
  failure: Failure | null;
  hudiVersion: SourcedValue | null;
  /** What the line numbers of the failure's frames say about the release. */
  releaseFit: ReleaseFit | null;
  run: (RunAnalysis & { source: string }) | null;
  /** The operation that failed, or else the last write. */
  operation: Operation | null;
  /** The settings of each writer that the evidence shows. What really ran comes last. */
  writers: Setting[][];
  /** Spark's settings and the writers', in rising order of authority. */
  settings: Setting[];
  /** Whether a config was given as a file, so that a key which it lacks is most likely at its default. */
  hasConfig: boolean;
  table: Table | null;
  tableFacts: TableFacts | null;
  tableProperties: Setting[] | null;
  /** From the table, or from a report of Hudi's own checker. `null` with neither. */
  faults: TableFault[] | null;
  /** What the health checks saw that would be a fault under default settings, by the id of the check. */
  doubts: Finding[];
  /** The status of each health check. */
  tableChecks: RuleStatus[];
  pending: PendingInstant[] | null;
  /** The table's newest writes, oldest first. */
  rounds: CheckpointRound[];
  /** What the source checkpoints show as of the newest commit. */
  checkpoints: Finding[];
  /** What the health checks found in the further tables that were given. They do not run after a failure. */
  otherTables: RuleResults;
  tableColumns: Column[] | null;
  incomingColumns: Column[] | null;
  /** What went wrong in putting it together. */
  warnings: string[];
}

/** A trace, and where it was found. */
export interface LocatedTrace {
  trace: Trace;
  /** The text around it, where that may hold what the trace lacks. */
  around: string;
  at: Pointer;
}

/** What ended the job. */
export interface Failure extends LocatedTrace {
  /** The earlier fault that killed an executor, if the failure itself only says that the executor was lost. */
  behind: LocatedTrace | null;
  phase: Phase | null;
  stage: PhasedStage | null;
  /** Hudi's word for what it was doing. */
  operation: string | null;
  instant: string | null;
}

/** An unhealthy check that follows from no other. */
export interface TableFault {
  check: string;
  pattern: string | null;
  /** The fault as a report shows it. Its id is the pattern's, or else the check's. */
  finding: Finding;
}

/** A statement, and what it rests on. Backticks mark code. */
export interface Claim {
  text: string;
  evidence: Pointer[];
}

export const claim = (text: string, ...evidence: Pointer[]): Claim => ({ text, evidence });

/** A pattern that the evidence points to. */
export interface PatternMatch {
  id: string;
  variant?: string;
  category?: Category;
  confidence: Confidence;
  reasons: Claim[];
  /** The named groups of the signature that matched. */
  details: Record<string, string>;
  /** Whether evidence other than a trace has settled the specifics. */
  settled?: boolean;
}
