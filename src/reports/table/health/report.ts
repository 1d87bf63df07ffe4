import type { Report } from "../../../core/report.js";
import type {
  AsOf,
  Blocker,
  CheckResult,
  Coverage,
  HealthStatus,
  PendingInstant,
} from "../../../rules/health/model.js";

export type * from "../../../rules/health/model.js";

export interface HealthReport extends Report<"table-health"> {
  basePath: string;
  tableType: "COPY_ON_WRITE" | "MERGE_ON_READ" | null;
  /** The highest status of any check: `SKIPPED`, then `HEALTHY`, then `UNHEALTHY`. */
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
  /** Oldest first. */
  pending: PendingInstant[];
  /** `null` when no check listed data folders, or the input has none. */
  coverage: Coverage | null;
}
