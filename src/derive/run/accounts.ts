// Sums time and metrics by phase, for the run and for each operation.

import { filterMap } from "../../core/collections.js";
import type { List } from "../../core/lazy-list.js";
import { PHASES, type Phase } from "../../core/phase.js";
import type { Interval, Millis } from "../../core/units.js";
import type { Stage } from "../../readers/spark/model.js";
import type { IdleTimes } from "./idle-time.js";
import type { PhasedStage, PhaseTime, TimeAccount, Totals } from "./model.js";
import { timeSkew } from "./skew.js";

/**
 * Divides the time of a run or an operation among its phases, the driver and waits for executors. Its `phases` are
 * added up each time that they are read, because those of a month's operations would take over 100 MB. A spread or
 * `JSON.stringify` still includes them.
 */
export class TimeOfStages implements TimeAccount {
  declare readonly phases: PhaseTime[];
  declare readonly driverMs: Millis;
  declare readonly waitingMs: Millis;
  declare readonly concurrentMs: Millis;
  readonly #stages: List<PhasedStage>;

  static readonly #phases = {
    enumerable: true,
    get(this: TimeOfStages): PhaseTime[] {
      return timeByPhase(this.#stages);
    },
  };

  /** `stages` are those of the run or operation. */
  constructor(span: Interval, stages: List<PhasedStage>, idle: IdleTimes) {
    this.#stages = stages;
    Object.defineProperty(this, "phases", TimeOfStages.#phases);
    this.driverMs = idle.driver.within(span);
    this.waitingMs = idle.executors.within(span);
    let ownMs = this.driverMs + this.waitingMs;
    for (let at = 0; at < stages.length; at++) ownMs += (stages.at(at) as PhasedStage).wallMs;
    this.concurrentMs = Math.round(span.end - span.start - ownMs);
  }
}

/** A phase's time so far, and what else is needed to finish it. */
interface Tally {
  time: PhaseTime;
  longest: PhasedStage;
  lostExecutors: Set<string> | null;
}

function timeByPhase(stages: List<PhasedStage>): PhaseTime[] {
  const tallies = new Map<Phase, Tally>();
  for (let at = 0; at < stages.length; at++) addStage(tallies, stages.at(at) as PhasedStage);
  return filterMap(PHASES, (phase) => {
    const tally = tallies.get(phase);
    if (!tally) return null;
    const skew = timeSkew(tally.longest.stage);
    tally.time.skew = skew && Math.round(10 * skew.ratio) / 10;
    tally.time.lostExecutors = tally.lostExecutors?.size ?? 0;
    return tally.time;
  });
}

function addStage(tallies: Map<Phase, Tally>, phased: PhasedStage): void {
  const { stage, wallMs } = phased;
  const { phase } = phased.call;
  let tally = tallies.get(phase);
  if (tally) addTotals(tally.time.metrics, stage);
  else {
    const metrics = stageTotals(stage);
    const time = {
      phase,
      wallMs: 0,
      taskTimeMs: 0,
      stages: 0,
      metrics,
      skew: null,
      peakTaskMemory: null,
      lostExecutors: 0,
    };
    tally = { time, longest: phased, lostExecutors: null };
    tallies.set(phase, tally);
  }
  const { time } = tally;
  const { peakTaskMemory } = stage;
  time.wallMs += wallMs;
  time.taskTimeMs += stage.taskTimeMs;
  time.stages++;
  if (peakTaskMemory !== null) time.peakTaskMemory = Math.max(time.peakTaskMemory ?? 0, peakTaskMemory);
  if (wallMs > tally.longest.wallMs) tally.longest = phased;
  if (stage.failures.length > 0) addLostExecutors(tally, stage);
}

function addLostExecutors(tally: Tally, { failures }: Stage): void {
  tally.lostExecutors ??= new Set();
  for (const { reason, executorIds } of failures) {
    if (reason === "ExecutorLostFailure") for (const id of executorIds) tally.lostExecutors.add(id);
  }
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
