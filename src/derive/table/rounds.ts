// Compares each write's checkpoint with the one before it in the same stream.
import { present, sum } from "../../core/collections.js";
import { type Instant, isCompletedWrite, isService, type Table, totalsOf } from "../../readers/hudi/table.js";
import type { CheckpointRound, Movement, PartitionOffset } from "./model.js";
import { instantKind } from "./pending.js";
import { type Position, positionIn } from "./positions.js";

interface CheckpointedWrite extends Pick<CheckpointRound, "instant" | "start" | "operation" | "records"> {
  position: Position | null;
}

/** How many writes are read by default. It is more than Hudi keeps on the active timeline, unless archival is stuck. */
const USUAL_LAST = 100;

/**
 * The newest writes, oldest first and without compaction and clustering, the number of earlier ones, and the instants of
 * those whose commit could not be read.
 */
export async function readRounds(table: Table, last = USUAL_LAST, archived = false) {
  const instants = await (archived ? table.allInstants() : table.instants());
  const all = instants.filter((instant) => isCompletedWrite(instant) && instantKind(instant) === "write");
  const recent = all.slice(-last);
  const writes = await table.map(recent, (instant) => readCheckpointedWrite(table, instant));
  return {
    rounds: compareCheckpoints(writes.filter((write) => write !== "unread").filter(present)),
    omitted: all.length - writes.length,
    unread: recent.filter((_, at) => writes[at] === "unread").map(({ time }) => time),
  };
}

async function readCheckpointedWrite(table: Table, instant: Instant): Promise<CheckpointedWrite | "unread" | null> {
  const commit = await table.commit(instant);
  if (!commit) return "unread";
  if (isService(commit)) return null;
  const { inserts, updates, deletes } = totalsOf(commit);
  const { time, start } = instant;
  return {
    instant: time,
    start,
    operation: commit.operation,
    records: inserts + updates + deletes,
    position: positionIn(commit.extra),
  };
}

export function compareCheckpoints(writes: CheckpointedWrite[]): CheckpointRound[] {
  const byStream = new Map<string, Position>();
  let previous: Position | undefined;
  return writes.map(({ position, ...write }) => {
    if (!position) return { ...write, ...WITHOUT_CHECKPOINT };
    const stream = streamKey(position);
    const before = byStream.get(stream);
    const partitions = compareOffsets(position, before);
    const advance = measureAdvance(position, before, partitions);
    const movement = classifyMovement(position, before, previous, [advance, ...partitions.map((one) => one.advance)]);
    byStream.set(stream, position);
    previous = position;
    const { checkpoint, kind, resetTo } = position;
    return {
      ...write,
      checkpoint,
      kind,
      topic: kind === "kafka" ? position.stream : null,
      movement,
      advance,
      partitions,
      resetTo,
    };
  });
}

const WITHOUT_CHECKPOINT = {
  checkpoint: null,
  kind: null,
  topic: null,
  movement: "missing" as const,
  advance: null,
  partitions: [],
  resetTo: null,
};

const streamKey = ({ kind, stream }: Position): string => `${kind} ${stream}`;

function compareOffsets({ offsets }: Position, before: Position | undefined): PartitionOffset[] {
  return [...offsets]
    .sort(([a], [b]) => a - b)
    .map(([partition, offset]) => {
      const earlier = before?.offsets.get(partition);
      return { partition, offset, advance: earlier === undefined ? null : offset - earlier };
    });
}

/** A new Kafka partition is read from offset 0. */
function measureAdvance(
  { kind, value }: Position,
  before: Position | undefined,
  partitions: PartitionOffset[],
): number | null {
  if (value === null || before?.value === null || !before) return null;
  return kind === "kafka" ? sum(partitions, ({ advance, offset }) => advance ?? offset) : value - before.value;
}

/**
 * Says how the checkpoint moved. A checkpoint that an operator gives with `--checkpoint` is stored in every commit for
 * as long as the flag is passed, but takes effect only when its value changes.
 */
function classifyMovement(
  now: Position,
  before: Position | undefined,
  previous: Position | undefined,
  advances: (number | null)[],
): Movement {
  if (!previous) return "first";
  // A second Spark writer has its own batch ids; HoodieStreamer has one checkpoint, so another topic replaces it.
  if (!before)
    return now.kind === "batch" ? "first" : now.kind === "kafka" && previous.kind === "kafka" ? "reset" : "changed";
  const isNew = (field: "resetTo" | "ignoreToken"): boolean => now[field] !== null && now[field] !== before[field];
  if (isNew("resetTo") || isNew("ignoreToken")) return "reset";
  if (advances.some((advance) => advance !== null && advance < 0)) return "rewound";
  if (now.checkpoint === before.checkpoint || (now.kind === "kafka" && advances[0] === 0)) return "unchanged";
  return now.kind === "other" ? "changed" : "advanced";
}
