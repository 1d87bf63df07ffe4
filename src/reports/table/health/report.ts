// The names and values in this report are those of Hudi's own HoodieTableHealthChecker, with a few added.
import type { Change, Finding, RuleStatus } from "../../../core/finding.js";
import type { Report } from "../../../core/report.js";
import type { AsOf, Coverage, PendingInstant } from "../../../derive/table/model.js";
import type { TableUse } from "../../../derive/table/storage/table-use.js";
import type { ObservedValue } from "../../../rules/health/log.js";

export type HealthStatus = "HEALTHY" | "UNHEALTHY" | "SKIPPED";

/** The supported way out of an unhealthy state. */
export interface WayOut extends Pick<Finding, "loss" | "precondition"> {
  action: string | null;
  /** The writer's settings to change for it. */
  changes: Change[];
}

export interface CheckResult extends WayOut {
  /** The id of the rule. */
  name: string;
  status: HealthStatus;
  summary: string;
  /** Notes on what the check saw. A healthy check can have some too. */
  findings: string[];
  /** As text: `hoodie.*` for the settings used, `effective.*` for the limits that follow, and `observed.*`. */
  effectiveConfigs: Record<string, string>;
  /** The `observed.*` values with their types, by the rest of the key. */
  facts: Record<string, ObservedValue>;
  /** The failure pattern that this is a case of, such as `HUDI-RCA-020`. */
  pattern: string | null;
  /** The instant at fault: the savepoint, the pending plan, the abandoned write. */
  instant: string | null;
  /** The unhealthy check of which this fault is only a consequence. */
  causedBy: string | null;
  /** What would settle a skipped check: a property's key, or an input in words. `null` if the check does not apply. */
  needs: string | null;
  /** What a skipped check saw that would be a fault under default settings. */
  doubt: string | null;
}

/** The one thing to mend first. */
export interface Blocker extends WayOut {
  check: string;
  summary: string;
  pattern: string | null;
  instant: string | null;
  /** Set when `instant` is pending. */
  pending: PendingInstant | null;
  /** The unhealthy checks that follow from it, each after its cause. */
  chain: { check: string; causedBy: string; summary: string }[];
}

export interface TableWaste {
  /** `null` when the input shows neither the data files nor a whole record of them. */
  storage: Omit<TableUse, "retention"> | null;
  findings: Finding[];
  checked: RuleStatus[];
}

export interface HealthReport extends Report<"table-health"> {
  basePath: string;
  tableType: "COPY_ON_WRITE" | "MERGE_ON_READ" | null;
  /** `UNHEALTHY` if any check is. Otherwise `SKIPPED` if none passed, one failed to run, or storage did not give a file. */
  overallStatus: HealthStatus;
  checks: CheckResult[];
  /** `<check name>: <message>` for each check that itself failed. It is then absent from `checks`. */
  errors: string[];
  tableName: string | null;
  tableVersion: number | null;
  /** `flink` when the table or the settings show it. Spark leaves no such sign. */
  engine: "flink" | null;
  asOf: AsOf;
  blocker: Blocker | null;
  /** What the table wastes. That is a cost and not a fault, so it leaves `overallStatus` as it is. `null` under `--checks`. */
  waste: TableWaste | null;
  /** Oldest first. */
  pending: PendingInstant[];
  /** `null` when no check listed data folders, or the input has none. */
  coverage: Coverage | null;
}
