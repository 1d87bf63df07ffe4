// The facts about a table that appear in reports.
import type { Bytes, EpochMs, Millis } from "../../core/units.js";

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

/**
 * `kafka`: offsets by partition. `time`: the newest source file's modification time. `instant`: an instant of a source
 * Hudi table. `batch`: Spark's micro-batch id. `other`: text that can only be the same or different.
 */
export type CheckpointKind = "kafka" | "time" | "instant" | "batch" | "other";

/** `changed` is a difference with no order. `reset` is a new operator's checkpoint, ignore token or topic. */
export type Movement = "first" | "advanced" | "unchanged" | "changed" | "rewound" | "reset" | "missing";

export interface PartitionOffset {
  partition: number;
  offset: number;
  /** `null` for a partition that the checkpoint before lacks. */
  advance: number | null;
}

/** One write, and where it left its source. */
export interface CheckpointRound {
  instant: string;
  start: EpochMs | null;
  operation: string | null;
  /** As stored. */
  checkpoint: string | null;
  kind: CheckpointKind | null;
  topic: string | null;
  movement: Movement;
  /** In messages for `kafka`, milliseconds for `time` and `instant`, and batches for `batch`. */
  advance: number | null;
  partitions: PartitionOffset[];
  /** Rows inserted, updated and deleted. */
  records: number;
  /** The checkpoint that the operator gave with `--checkpoint`. */
  resetTo: string | null;
}
