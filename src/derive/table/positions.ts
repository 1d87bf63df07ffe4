// Reads the checkpoint that a streaming writer leaves in a commit's `extraMetadata`. Each source has its own form.
import { sum } from "../../core/collections.js";
import { wallTime } from "../../readers/hudi/clock.js";
import type { CheckpointKind } from "./model.js";

/** Newer keys first, as HoodieStreamer reads them. */
const CHECKPOINT_KEYS = ["streamer.checkpoint.key.v2", "deltastreamer.checkpoint.key"];
const RESET_KEYS = ["streamer.checkpoint.reset.key.v2", "deltastreamer.checkpoint.reset_key"];
const IGNORE_KEY = "deltastreamer.checkpoint.ignore_key";
const SPARK_KEY = "_hudi_streaming_sink_checkpoint";

const KAFKA = /^([\w.-]+),(\d+:\d.*)$/;
const KAFKA_OFFSET = /^(\d+):(\d+)$/;
const EPOCH_MS = /^\d{13}$/;
/** The S3 and GCS sources add the last file that they took from the instant. */
const INSTANT = /^(\d{14}|\d{17})(?:#.*)?$/;
const SPARK_BATCH = /^\{\s*"([^"]*)"\s*:\s*"?(\d+)"?\s*\}$/;

export interface Position {
  checkpoint: string;
  kind: CheckpointKind;
  /** Only positions in one stream can be compared: a Kafka topic, or a Spark writer's id. */
  stream: string;
  /** A number that grows as the source is read. It is `null` for a checkpoint that is text with no order. */
  value: number | null;
  offsets: Map<number, number>;
  resetTo: string | null;
  ignoreToken: string | null;
}

export function positionIn(extra: Readonly<Record<string, string>>): Position | null {
  const firstOf = (keys: string[]): string | null => keys.map((key) => extra[key]).find(Boolean) ?? null;
  const checkpoint = firstOf([...CHECKPOINT_KEYS, SPARK_KEY]);
  if (checkpoint === null) return null;
  const plain = {
    checkpoint,
    stream: "",
    offsets: new Map(),
    resetTo: firstOf(RESET_KEYS),
    ignoreToken: firstOf([IGNORE_KEY]),
  };
  const [, writer = "", batch] = (checkpoint === extra[SPARK_KEY] && SPARK_BATCH.exec(checkpoint)) || [];
  if (batch) return { ...plain, kind: "batch", stream: writer, value: Number(batch) };
  const [, topic = "", pairs = ""] = KAFKA.exec(checkpoint) ?? [];
  const offsets = parseOffsets(pairs);
  if (offsets)
    return { ...plain, kind: "kafka", stream: topic, offsets, value: sum(offsets.values(), (offset) => offset) };
  if (EPOCH_MS.test(checkpoint)) return { ...plain, kind: "time", value: Number(checkpoint) };
  const value = wallTime(INSTANT.exec(checkpoint)?.[1] ?? "");
  return { ...plain, kind: value === null ? "other" : "instant", value };
}

function parseOffsets(pairs: string): Map<number, number> | null {
  const offsets = new Map<number, number>();
  for (const pair of pairs.split(",")) {
    const [, partition, offset] = KAFKA_OFFSET.exec(pair) ?? [];
    if (!offset) return null;
    offsets.set(Number(partition), Number(offset));
  }
  return offsets;
}
