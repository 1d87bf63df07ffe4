// Sums time and metrics by phase, for the run and for each operation.

import { groupBy, sum } from "../../core/collections.js";
import { PHASES, type Phase } from "../../core/phase.js";
import type { Interval } from "../../core/units.js";
import type { Stage } from "../../readers/spark/model.js";
import type { IdleTimes } from "./idle-time.js";
import type { PhasedStage, PhaseTime, TimeAccount, Totals } from "./model.js";
import { timeSkew } from "./skew.js";

/**
 * Divides the time of a run or an operation among its phases, the driver and waits for executors. `stages` are the
 * stages of that run or operation.
 */
export function accountForTime(span: Interval, stages: readonly PhasedStage[], idle: IdleTimes): TimeAccount {
  const byPhase = groupBy(stages, ({ call }) => call.phase);
  const phases = PHASES.filter((phase) => byPhase.has(phase)).map((phase) =>
    phaseTime(phase, byPhase.get(phase) ?? []),
  );
  const driverMs = idle.driver.within(span);
  const waitingMs = idle.executors.within(span);
  const ownMs = sum(phases, ({ wallMs }) => wallMs) + driverMs + waitingMs;
  return { phases, driverMs, waitingMs, concurrentMs: span.end - span.start - ownMs };
}

function phaseTime(phase: Phase, members: PhasedStage[]): PhaseTime {
  let longest = members[0] as PhasedStage;
  // These totals live as long as the report. Without the copy, V8 would conclude that all results of `stageTotals` are
  // long-lived, and would allocate the short-lived ones that way too.
  const metrics = { ...stageTotals(longest.stage) };
  let wallMs = 0;
  let taskTimeMs = 0;
  let peak = -1;
  for (const member of members) {
    if (member !== members[0]) addTotals(metrics, member.stage);
    wallMs += member.wallMs;
    taskTimeMs += member.stage.taskTimeMs;
    peak = Math.max(peak, member.stage.quantiles?.peakExecutionMemory.max ?? -1);
    if (member.wallMs > longest.wallMs) longest = member;
  }
  const skew = timeSkew(longest.stage);
  return {
    phase,
    wallMs,
    taskTimeMs,
    stages: members.length,
    metrics,
    skew: skew && Math.round(10 * skew.ratio) / 10,
    peakTaskMemory: peak < 0 ? null : peak,
    lostExecutors: metrics.numFailedTasks > 0 ? lostExecutors(members) : 0,
  };
}

// These two functions spell out each field. A loop over the field names is several times slower, and they run for every
// stage of a long job.
export function stageTotals({ metrics }: Stage): Totals {
  return {
    numCompleteTasks: metrics.numCompleteTasks,
    numFailedTasks: metrics.numFailedTasks,
    numKilledTasks: metrics.numKilledTasks,
    executorRunTime: metrics.executorRunTime,
    jvmGcTime: metrics.jvmGcTime,
    inputBytes: metrics.inputBytes,
    shuffleReadBytes: metrics.shuffleReadBytes,
    shuffleWriteBytes: metrics.shuffleWriteBytes,
    memoryBytesSpilled: metrics.memoryBytesSpilled,
    diskBytesSpilled: metrics.diskBytesSpilled,
  };
}

function addTotals(totals: Totals, { metrics }: Stage): void {
  totals.numCompleteTasks += metrics.numCompleteTasks;
  totals.numFailedTasks += metrics.numFailedTasks;
  totals.numKilledTasks += metrics.numKilledTasks;
  totals.executorRunTime += metrics.executorRunTime;
  totals.jvmGcTime += metrics.jvmGcTime;
  totals.inputBytes += metrics.inputBytes;
  totals.shuffleReadBytes += metrics.shuffleReadBytes;
  totals.shuffleWriteBytes += metrics.shuffleWriteBytes;
  totals.memoryBytesSpilled += metrics.memoryBytesSpilled;
  totals.diskBytesSpilled += metrics.diskBytesSpilled;
}

function lostExecutors(members: readonly PhasedStage[]): number {
  const losses = members
    .flatMap(({ stage }) => stage.failures)
    .filter(({ reason }) => reason === "ExecutorLostFailure");
  return new Set(losses.flatMap(({ executorIds }) => executorIds)).size;
}
