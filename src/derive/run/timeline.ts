// Builds the timeline of a run: its operations, the phase of each stage, and the gaps between them.

import type { SparkRun } from "../../readers/spark/model.js";
import { accountForTime } from "./accounts.js";
import { classify } from "./classify.js";
import { gatherClues } from "./clues.js";
import { endReader } from "./endings.js";
import { placeGaps } from "./gaps.js";
import { groupStages } from "./grouping.js";
import type { Operation, RunTimeline } from "./model.js";
import { describeOperations } from "./operations.js";
import { applicationSettings, findHudiVersion, statementSettings } from "./settings.js";
import { findStatements } from "./statements.js";
import { explainTaskCounts } from "./task-counts.js";
import { shareWallTime, widen } from "./wall-time.js";

export interface TimelineOptions {
  /** The Hudi release, for a log that does not show it or shows another. */
  hudiVersion?: string;
}

/** Works out which Hudi operation and phase each moment of a run was spent on. */
export function buildTimeline(run: SparkRun, { hudiVersion }: TimelineOptions = {}): RunTimeline {
  const clues = gatherClues(run);
  const statements = findStatements(run, clues);
  const logEnd = run.application.lastEvent?.time ?? run.application.end ?? run.application.start ?? 0;
  const members = classify(clues, statements, logEnd);
  const stages = members.map(({ phased }) => phased);
  const release = hudiVersion ? { value: hudiVersion, origin: "--hudi-version" } : findHudiVersion(run.environment);
  const inEffect = statementSettings(run.environment, release?.value ?? null);
  const groups = groupStages(members, statements);
  const operations = describeOperations(groups, logEnd, inEffect, endReader(groups, run));

  const span = { start: run.application.start ?? logEnd, end: logEnd };
  for (const stage of stages) widen(span, stage);
  for (const operation of operations) widen(span, operation);
  const byStart = stages.toSorted((a, b) => a.start - b.start);
  const idle = shareWallTime(span, byStart, run.executors);
  const within = stagesByOperation(operations, byStart);
  for (const operation of operations) operation.time = accountForTime(operation, within.get(operation.id) ?? [], idle);
  const timeline = {
    start: span.start,
    end: span.end,
    finished: run.application.end !== null,
    hudiVersion: release,
    settings: applicationSettings(run.environment),
    stages,
    operations,
    gaps: placeGaps(idle, operations, (operation) => (operation ? (within.get(operation.id) ?? []) : byStart)),
    time: accountForTime(span, stages, idle),
  };
  explainTaskCounts(stages, timeline);
  return timeline;
}

/** The stages of each operation, by its id, with those of its sub-operations. */
export function stagesByOperation<S extends { operation: number | null }>(
  operations: readonly Pick<Operation, "parent">[],
  stages: readonly S[],
): Map<number, S[]> {
  const within = new Map(operations.map((_, at): [number, S[]] => [at + 1, []]));
  for (const stage of stages) {
    for (let id = stage.operation; id !== null; id = operations[id - 1]?.parent ?? null) within.get(id)?.push(stage);
  }
  return within;
}
