// Spark's listener queue drops events in bursts when it is full, and leaves no mark. A stage or job that lost its end
// would seem to run for the rest of the log, so it gets one wherever later events prove that it succeeded.

import { groupBy } from "../../core/collections.js";
import { LazyList, type List } from "../../core/lazy-list.js";
import type { EpochMs } from "../../core/units.js";
import type { LiveStage } from "./live-stage.js";
import type { Stage } from "./model.js";
import type { StageDraft } from "./stage-row.js";
import type { JobDraft } from "./stored-jobs.js";
import type { StoredStages } from "./stored-stages.js";

type KnownStage = Stage | StageDraft;

/** Returns how many ends it filled in. */
export function fillDroppedEnds(unfinished: LiveStage[], openJobs: JobDraft[], store: StoredStages): number {
  const open = unfinished.filter(({ isComplete }) => !isComplete);
  if (open.length + openJobs.length === 0) return 0;
  const drafts = new Map(unfinished.map(({ stage }) => [stage.row, stage]));
  const stored = store.all();
  const stages = new LazyList((row): KnownStage => drafts.get(row) ?? (stored.at(row) as Stage), stored.length);
  // The scheduler has one thread, which ends a stage, and with the last one its job, before it submits another.
  const movedOn = stages.findLast((stage) => stage.submitted !== null)?.submitted ?? 0;
  const needed = neededAt(open, stages);
  let filled = 0;
  for (const { stage, tasksDone } of open) {
    const end = tasksDone !== null && tasksDone < movedOn ? tasksDone : needed.get(stage);
    if (end === undefined) continue;
    stage.completed = end;
    stage.status = "succeeded";
    filled++;
  }
  const openIds = new Set<number | null>(openJobs.map(({ id }) => id));
  const byJob = groupBy(
    stages.filter(({ jobId }) => openIds.has(jobId)),
    ({ jobId }) => jobId,
  );
  for (const job of openJobs) {
    const last = byJob.get(job.id)?.findLast((stage) => stage.id === job.stageIds.at(-1));
    if (last?.status !== "succeeded" || (last.completed ?? movedOn) >= movedOn) continue;
    job.end = last.completed;
    job.status = "succeeded";
    filled++;
  }
  return filled;
}

/** When a child of each open stage was first submitted after it, which needs all its output. */
function neededAt(open: LiveStage[], stages: List<KnownStage>): Map<KnownStage, EpochMs> {
  const isOpen = new Set<KnownStage>(open.map(({ stage }) => stage));
  const waiting = new Map<number, KnownStage>();
  const times = new Map<KnownStage, EpochMs>();
  for (const stage of stages.slice(open.reduce((first, { stage }) => Math.min(first, stage.row), stages.length))) {
    for (const id of stage.parentIds) {
      const parent = waiting.get(id);
      if (parent && stage.submitted !== null && !times.has(parent)) times.set(parent, stage.submitted);
    }
    // After a retry, a child proves nothing about the attempt before it.
    if (isOpen.has(stage)) waiting.set(stage.id, stage);
    else waiting.delete(stage.id);
  }
  return times;
}
