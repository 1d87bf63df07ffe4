// Spark's listener queue drops events in bursts when it is full, and leaves no mark. A stage or job that lost its end
// would seem to run for the rest of the log, so it gets one wherever later events prove that it succeeded.
import { groupBy } from "../../core/collections.js";
import type { EpochMs } from "../../core/units.js";
import type { Job, Stage } from "./model.js";

/** A stage with no end in the log, and when its last task ended if all of them succeeded. */
export interface OpenStage {
  stage: Stage;
  tasksDone: EpochMs | null;
}

/** Returns how many ends it filled in. `stages` are all of the run, in the order in which they were submitted. */
export function fillDroppedEnds(open: OpenStage[], openJobs: Job[], stages: Stage[]): number {
  if (open.length + openJobs.length === 0) return 0;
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
  const byJob = groupBy(stages, (stage) => stage.jobId);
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
function neededAt(open: OpenStage[], stages: Stage[]): Map<Stage, EpochMs> {
  const isOpen = new Set(open.map(({ stage }) => stage));
  const waiting = new Map<number, Stage>();
  const times = new Map<Stage, EpochMs>();
  for (const stage of stages) {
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
