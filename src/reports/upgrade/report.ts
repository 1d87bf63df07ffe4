import type { Finding, RuleStatus } from "../../core/finding.js";
import type { Report } from "../../core/report.js";
import type { Effect } from "../../rules/upgrade/facts.js";

export interface UpgradeFinding extends Finding {
  effect: Effect;
}

/** What the first writes of another Hudi release will do to a table. */
export interface UpgradeReport extends Report<"upgrade"> {
  source: string;
  table: string | null;
  tableType: "COPY_ON_WRITE" | "MERGE_ON_READ" | null;
  /** The release to upgrade to. */
  release: string;
  /** The releases that may be writing the table now: the one that was given, or all that fit the table's properties. */
  releases: string[];
  /** `after` is the version once a write of the new release has succeeded, with the settings that were given. */
  tableVersion: { before: number; after: number };
  /** Worst first. */
  findings: UpgradeFinding[];
  checked: RuleStatus[];
  /** What this report says nothing about, in sentences. */
  notExamined: string[];
}
