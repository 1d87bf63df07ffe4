import type { TargetJob } from "./job.js";

/** Settings by key. */
export type Values = Record<string, string>;

/** What a constraint makes of a proposed value. */
export type Ruling =
  /** The setting would do nothing for this job. The rest of the remedy may still help. */
  | { inert: string }
  /** Hudi or Spark would reject the setting, or it would do harm. The whole remedy is withheld. */
  | { refused: string }
  /** The setting works only together with these. */
  | { alsoSet: Values }
  /** For this job, these settings do what the proposed one is meant to do. */
  | { instead: Values };

/** One fact about how settings depend on each other. Reasons are whole sentences for the user. */
export interface Constraint {
  /** Tested against every spelling of a key. */
  keys: RegExp;
  /** The proposed values that the constraint applies to. If this is absent, it applies to all values. */
  values?: RegExp;
  /**
   * Returns `null` or `false` when it has no objection. It must do so too when the evidence does not show what it needs
   * to know.
   */
  rule(job: TargetJob, proposed: string, key: string): Ruling | null | false;
}
