// What a commit wrote, and which of its files the slowest task was writing.
import { maxBy, sum } from "../../core/collections.js";
import { totalsOf } from "../../readers/hudi/commit.js";
import type { Commit, WriteStat } from "../../readers/hudi/table.js";
import type { Stage } from "../../readers/spark/model.js";
import type { SlowestWrite, WrittenCounts } from "./model.js";

/**
 * Finds the files that a stage's slowest task wrote. A file's name has a write token, which is `partition-stage-task`,
 * or `partition-task-0` if the row writer made the file.
 */
export function filesOfSlowestTask({ id, slowestTask }: Stage, stats: WriteStat[]): WriteStat[] {
  if (!slowestTask) return [];
  const task = slowestTask.identity;
  const token = new RegExp(`_${task.partitionId ?? task.index}-(?:${id}-${task.id}|${task.id}-0)(?:_|$)`);
  return stats.filter(({ path }) => path !== null && token.test(path));
}

export function writtenBy(stages: Stage[], commit: Commit): WrittenCounts {
  const { inserts, updates, deletes, records, files, partitions, bytes } = totalsOf(commit);
  const changed = inserts + updates + deletes;
  const slowest = stages.flatMap((stage) => slowestWrite(stage, commit.stats) ?? []);
  return {
    inserted: inserts,
    updated: updates,
    deleted: deletes,
    records,
    files,
    partitions,
    bytes,
    amplification: changed > 0 ? records / changed : null,
    slowestTask: maxBy(slowest, ({ durationMs }) => durationMs) ?? null,
  };
}

function slowestWrite(stage: Stage, stats: WriteStat[]): SlowestWrite | null {
  const files = filesOfSlowestTask(stage, stats);
  const largest = maxBy(files, ({ totalWriteBytes }) => totalWriteBytes);
  if (!largest) return null;
  return {
    stageId: stage.id,
    durationMs: stage.slowestTask?.duration ?? 0,
    partition: largest.partition,
    fileId: largest.fileId,
    files: files.length,
    records: sum(files, ({ numWrites }) => numWrites),
    bytes: sum(files, ({ totalWriteBytes }) => totalWriteBytes),
  };
}
