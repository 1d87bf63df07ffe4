import type { Bytes, EpochMs, Millis } from "./units.js";

/** The place in the evidence that a claim rests on. */
export type Pointer =
  | { kind: "line"; source: string; line: number }
  | { kind: "stage"; id: number; attempt: number }
  | { kind: "interval"; start: EpochMs; end: EpochMs }
  | { kind: "instant"; time: string }
  | { kind: "file"; path: string }
  | { kind: "setting"; key: string; value: string; origin: string };

/** A setting to change, spelled as the user's release spells it. */
export interface Change {
  key: string;
  /** `null` when the evidence does not show it. */
  current: string | null;
  proposed: string;
}

export type Severity = "critical" | "warning" | "info";

/** What a rule reports: what it observed, where in the evidence, and what to do about it. */
export interface Finding {
  id: string;
  severity: Severity;
  /** The observation, in one sentence with its numbers. */
  title: string;
  /** Why it happens or matters. */
  detail?: string;
  /** The name of the table that it is about, on the findings of rules that judge each table apart. */
  table?: string;
  /** The partitions whose rows a write removed or moved, as far as the title names them. */
  namedPartitions?: string[];
  evidence: Pointer[];
  /** What to do. */
  action?: string;
  changes?: Change[];
  /** Set when the changes can alter rows or drop history: what they can lose for good. */
  loss?: string;
  /** What must be true before such changes are made. */
  precondition?: string;
  risk?: string;
  /** Set when the evidence only suggests it. Such a finding comes after those that are facts. */
  unconfirmed?: true;
  /** An upper bound on the wall time to gain. */
  gainMs?: Millis;
  /** An upper bound on the storage to get back. */
  reclaimableBytes?: Bytes;
  /** How many fewer files a full scan of the table would open. */
  extraFiles?: number;
}

/** The outcome of running one rule. A rule that lacked the evidence to decide never counts as passed. */
export type RuleStatus =
  | { id: string; status: "found" | "clear" }
  | {
      id: string;
      status: "not-applicable" | "missing-evidence" | "rule-error";
      why: string;
      /** Set when the rule is about a kind of input that was not given. Without it, the rule left a given input undecided. */
      notGiven?: true;
    };
