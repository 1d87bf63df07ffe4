// What the rules of advice look at.

import { maxBy } from "../../core/collections.js";
import type { Change } from "../../core/finding.js";
import type { List } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import type { Setting } from "../../core/setting.js";
import type { Operation, PhasedStage, RunTimeline } from "../../derive/run/model.js";
import { settingsInEffect, sparkSettings } from "../../derive/run/settings.js";
import { stagesByOperation } from "../../derive/run/stage-columns.js";
import { streamerFlags } from "../../derive/run/streamer.js";
import type { TableHistory } from "../../derive/table/history.js";
import type { SparkRun } from "../../readers/spark/model.js";
import { propose, type TargetJob } from "../remedies/job.js";
import { rulesOver } from "../rule.js";
import { countSlots, type Slots } from "./slots.js";

export interface AdviceFacts {
  run: SparkRun;
  timeline: RunTimeline;
  version: string | null;
  slots: Slots;
  /** The stages that succeeded, in operations that did not fail. Explaining a failure is left to `diagnose`. */
  stages: List<PhasedStage>;
  /** The writes to data tables that succeeded. */
  writes: AnalysedWrite[];
  tables: TableHistory[] | null;
}

export interface AnalysedWrite extends Operation {
  /** The write's stages, including those of the services that ran inside it. */
  stages: List<PhasedStage>;
}

export const defineRule = rulesOver<AdviceFacts>();

export function gatherAdviceFacts(run: SparkRun, timeline: RunTimeline, tables: TableHistory[]): AdviceFacts {
  const stages = timeline.stages.filter(
    ({ stage, operation }) =>
      stage.status === "succeeded" && timeline.operations[(operation ?? 0) - 1]?.status !== "failed",
  );
  const stagesOf = stagesByOperation(timeline.operations, stages);
  return {
    run,
    timeline,
    version: timeline.hudiVersion?.value ?? null,
    slots: countSlots(run),
    stages,
    writes: timeline.operations
      .filter(({ kind, parent, status }) => kind === "write" && parent === null && status === "succeeded")
      .map((operation) => ({ stages: stagesOf(operation.id), ...operation })),
    tables: tables.length > 0 ? tables : null,
  };
}

export const stagesIn = (write: AnalysedWrite, ...phases: Phase[]): PhasedStage[] => [
  ...write.stages.filter(({ call }) => phases.includes(call.phase)),
];

export const operationOf = ({ timeline }: AdviceFacts, { operation }: PhasedStage): Operation | null =>
  timeline.operations[(operation ?? 0) - 1] ?? null;

export const findTableHistory = ({ tables }: AdviceFacts, operation: Operation | null): TableHistory | null =>
  tables?.find(({ properties }) => properties.name === operation?.table) ?? null;

/** The records that a write was given. A write that shuffles nothing shows them only in the table. */
export function countInputRecords(write: AnalysedWrite): number | null {
  if (write.written) return write.written.inserted + write.written.updated + write.written.deleted;
  const shuffled = stagesIn(write, "write").map(({ stage }) => stage.metrics.shuffleReadRecords);
  return maxBy(shuffled, (records) => records) || null;
}

/** The settings that are seen to apply to some work, and the way to propose a value for any key. */
export interface Tuning {
  job: TargetJob;
  settings: Setting[];
  change(key: string, proposed: string | number | boolean): Change;
}

/** With no operation, the settings are those of the whole application. */
export function tuningFor({ run, timeline, version }: AdviceFacts, operation: Operation | null): Tuning {
  const settings = [...sparkSettings(run.environment, "Spark properties"), ...settingsInEffect(timeline, operation)];
  const { sparkVersion } = run.application;
  const job: TargetJob = { settings, version, engine: "spark", sparkVersion, streamerFlags: streamerFlags(run) };
  return { job, settings, change: (key, value) => propose(job, key, value) };
}

/** Returns the settings of the run's last write to a table, and the way to propose changes to them. */
export const tuningForTable = (facts: AdviceFacts, { properties }: TableHistory): Tuning =>
  tuningFor(facts, facts.writes.findLast(({ table }) => table === properties.name) ?? null);
