// Which memory ran out, and what the failing stage's metrics say of why.

import { findSetting, pointerTo } from "../../catalog/config.js";
import { parseMemory } from "../../catalog/spark-memory.js";
import { present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, duration, percent, size, times } from "../../core/format.js";
import { readSkew } from "../../derive/run/skew.js";
import type { Stage } from "../../readers/spark/model.js";
import type { StageAtFault } from "../remedies/job.js";
import { type Claim, claim, type Facts } from "./facts.js";

/** Spark's own adaptive execution calls a partition skewed at five times the median. */
const SKEW = 5;
/** Below this ratio of the largest task to the median, more tasks would all shrink alike. */
const EVEN = 2;
/** With fewer finished tasks, a median says nothing. */
const FEWEST_TASKS = 4;
/** When this share of a stage's tasks got through, those that failed are unlike the rest. */
const MOST_TASKS = 0.8;
/** The share of task time at which Spark's UI turns GC time red. */
const GC_SHARE = 0.1;

/** The kinds of memory fault, each with the text that shows it. The first that matches is used. */
const MEMORY_FAULTS = [
  ["array", /Requested array size|Required (?:array )?length|hugeCapacity/],
  ["direct", /[Dd]irect (?:buffer )?memory/],
  ["heap", /OutOfMemoryError|(?:code|status):? (?:is )?52\b/],
  ["container", /(?:code|status):? (?:is )?137\b|memory limit|OOMKilled/],
  ["fetch", /FetchFailed/],
] as const;

export function classifyMemoryFault({ failure }: Facts): (typeof MEMORY_FAULTS)[number][0] | null {
  const chain = (failure?.behind ?? failure)?.trace.chain ?? [];
  const text = chain.map((thrown) => `${thrown.class} ${thrown.message} ${thrown.frames[0]?.method}`).join("\n");
  return MEMORY_FAULTS.find(([, sign]) => sign.test(text))?.[0] ?? null;
}

/** `null` where the evidence does not show it. */
export interface Load {
  skewed: boolean | null;
  collecting: boolean | null;
  claims: Claim[];
}

export function assessStageLoad({ failure, evidence }: Facts): Load {
  const pauses = evidence.logs.flatMap(({ gc }) =>
    gc && gc.fullCount > 0
      ? claim(
          `The JVM ran ${count(gc.fullCount, "full collection")}; the longest pause took ${duration(gc.longestMs)}.`,
          {
            kind: "line",
            ...gc.longest,
          },
        )
      : [],
  );
  const stage = failure?.stage?.stage;
  if (!stage) return { skewed: null, collecting: pauses.length > 0 || null, claims: pauses.slice(0, 1) };

  const { diskBytesSpilled, jvmGcTime, executorRunTime } = stage.metrics;
  const gcShare = executorRunTime > 0 ? jvmGcTime / executorRunTime : null;
  const collecting = gcShare === null ? null : gcShare >= GC_SHARE;
  const { skewed, text } = assessSkew(stage);
  const texts = [
    text,
    diskBytesSpilled > 0 && `Its tasks spilled ${size(diskBytesSpilled)} to disk.`,
    collecting && `Garbage collection took ${percent(gcShare ?? 0)} of their time.`,
  ];
  const at: Pointer = { kind: "stage", id: stage.id, attempt: stage.attempt };
  const claims = [claim(texts.filter(present).join(" "), at), ...pauses.slice(0, 1)];
  return { skewed, collecting, claims };
}

function assessSkew(stage: Stage): { skewed: boolean | null; text: string } {
  const { metrics, numTasks } = stage;
  const done = metrics.numCompleteTasks;
  const finished = `${done} of the stage's ${count(numTasks, "task")} finished`;
  const read = readSkew(stage);
  if (read && done >= FEWEST_TASKS && read.ratio >= SKEW) {
    const spread = `the largest read ${size(read.max)}, ${times(read.ratio)} the median`;
    return { skewed: true, text: `The data is skewed: ${finished}, and ${spread}.` };
  }
  if (done >= FEWEST_TASKS && done >= MOST_TASKS * numTasks) {
    return { skewed: true, text: `This looks like skew: ${finished}, and only the rest fail.` };
  }
  if (read && done >= FEWEST_TASKS && metrics.numFailedTasks >= FEWEST_TASKS && read.ratio < EVEN) {
    return { skewed: false, text: `This looks like volume, not skew: ${finished}, and they read about the same.` };
  }
  return { skewed: null, text: `${finished}, which does not tell skew from volume.` };
}

/** Where the failing stage gets its input, which decides the settings that can act on it. `null` with no event log. */
export function stageAtFault({ failure, run }: Facts): StageAtFault | null {
  // A write through Spark's row writer reports its failure without naming the stage.
  const phased = failure && (failure.stage ?? run?.timeline.stages.findLast(({ stage }) => stage.status === "failed"));
  if (!phased) return null;
  const { numTasks, parentIds, rdds } = phased.stage;
  const readsShuffle = parentIds.length > 0;
  const readsSqlShuffle = readsShuffle && rdds.some(({ name }) => name === "ShuffledRowRDD");
  return { tasks: numTasks, readsShuffle, readsSqlShuffle };
}

/**
 * Reports a limit on Hudi's merge map that is at least as large as the heap. Such a map runs out of memory before it
 * spills to disk.
 */
export function mergeMapClaim({ settings }: Facts): Claim | null {
  const [map, memory] = ["hoodie.memory.merge.max.size", "spark.executor.memory"].map((key) =>
    findSetting(settings, key),
  );
  const heap = memory ? parseMemory(memory.value) : null;
  if (!map || !memory || !heap || !(Number(map.value) >= heap)) return null;
  const text = `One merge map may grow to ${size(Number(map.value))} before it spills, and the executor's whole heap is ${size(heap)}.`;
  return claim(text, pointerTo(map), pointerTo(memory));
}
