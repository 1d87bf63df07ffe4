// The parts of a health report. The envelope's names and values are those of Hudi's own HoodieTableHealthChecker.
import type { Bytes, EpochMs, Millis } from "../../core/units.js";

export type CheckName =
  | "compaction"
  | "cleaner"
  | "savepoint"
  | "archival"
  | "mdt-sync"
  | "mdt-compaction"
  | "record-index"
  | "properties"
  | "instant-files"
  | "abandoned-write"
  | "pending-plan"
  | "rollback"
  | "markers"
  | "hidden-writes"
  | "committed-files"
  | "duplicate-base-files"
  | "unowned-files";

export type HealthStatus = "HEALTHY" | "UNHEALTHY" | "SKIPPED";

export type ObservedValue = string | number | boolean | null | string[];

export interface CheckResult {
  name: CheckName;
  status: HealthStatus;
  summary: string;
  /** A healthy check can have some. */
  findings: string[];
  /** As text: `hoodie.*` for the settings used, `effective.*` for the limits that follow, and `observed.*`. */
  effectiveConfigs: Record<string, string>;
  /** The `observed.*` values with their types, by the rest of the key. */
  facts: Record<string, ObservedValue>;
  /** The failure pattern that this is a case of, such as `HUDI-RCA-020`. */
  pattern: string | null;
  /** The instant at fault: the savepoint, the pending plan, the abandoned write. */
  instant: string | null;
  /** The unhealthy check that this one only follows from. */
  causedBy: CheckName | null;
  /** The supported way out of an unhealthy state. */
  action: string | null;
  /** What would settle a skipped check: a property's key, or an input in words. `null` if the check does not apply. */
  needs: string | null;
}

export interface PendingInstant {
  time: string;
  /** `write`, or the service: `compaction`, `clustering`, `clean`, `rollback`, ... */
  kind: string;
  state: "requested" | "inflight";
  ageMs: Millis | null;
  /** Writes that began after it and have completed. */
  laterWrites: number;
  planBytes: Bytes | null;
  /** `none` proves nothing by itself: Hudi keeps heartbeats only under lazy cleaning of failed writes. */
  heartbeat: "alive" | "expired" | "none" | "unknown";
  /** Whether anything is at work on it. */
  writer: "alive" | "gone" | "unknown";
  /** The grounds for `writer`, as a sentence. */
  why: string;
}

/** The one thing to mend first. */
export interface Blocker {
  check: CheckName;
  summary: string;
  pattern: string | null;
  instant: string | null;
  /** Set when `instant` is pending. */
  pending: PendingInstant | null;
  /** The unhealthy checks that follow from it, each after its cause. */
  chain: { check: CheckName; causedBy: CheckName; summary: string }[];
  action: string | null;
}

/** How much of the data folders the checks on files saw. */
export interface Coverage {
  partitionsListed: number;
  /** `null` when not all of them were counted. */
  partitions: number | null;
  /** The newest writes, whose files were looked for. */
  commitsRead: number;
  commits: number;
}

/** The moment that ages are measured to: the present for a live table, and the last activity for a copy. */
export interface AsOf {
  time: EpochMs | null;
  basis: "now" | "last-activity";
}
