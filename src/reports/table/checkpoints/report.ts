import type { Finding } from "../../../core/finding.js";
import type { Report } from "../../../core/report.js";
import type { EpochMs } from "../../../core/units.js";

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

export interface CheckpointFinding extends Finding {
  id: "frozen" | "partition-frozen" | "idle" | "rewound" | "reset" | "missing" | "at-source-limit";
  /** The commit at which it began or happened. */
  instant: string;
  /** How many commits it covers. */
  commits: number;
  /** Whether it still holds at the newest commit. */
  current: boolean;
  /** The Kafka partitions that it concerns. */
  partitions: number[];
}

export interface CheckpointsReport extends Report<"table-checkpoints"> {
  basePath: string;
  tableName: string | null;
  /** The newest writes, oldest first. Compaction and clustering are left out. */
  rounds: CheckpointRound[];
  /** Earlier writes that were not read. */
  omitted: number;
  /** The checkpoint that a restarted writer resumes from. */
  latest: { instant: string; checkpoint: string } | null;
  findings: CheckpointFinding[];
}
