// Builds the timeline of a run: its operations, the phase of each stage, and the gaps between them.

import { itemsAt } from "../../core/lazy-list.js";
import type { EpochMs } from "../../core/units.js";
import type { SparkRun } from "../../readers/spark/model.js";
import { TimeOfStages } from "./accounts.js";
import { classify } from "./classify.js";
import { gatherClues } from "./clues.js";
import { endReader } from "./endings.js";
import { placeGaps } from "./gaps.js";
import { groupStages } from "./grouping.js";
import { rowsInOrder } from "./lookups.js";
import type { Operation, RunTimeline } from "./model.js";
import { describeOperations } from "./operations.js";
import { applicationSettings, findHudiVersion, statementSettings } from "./settings.js";
import { StageColumns, stagesByOperation } from "./stage-columns.js";
import { findStatements } from "./statements.js";
import { shareWallTime, widen } from "./wall-time.js";

export interface TimelineOptions {
  /** The Hudi release, for a log that does not show it or shows another. */
  hudiVersion?: string;
}

/** Works out which Hudi operation and phase each moment of a run was spent on. */
export function buildTimeline(run: SparkRun, { hudiVersion }: TimelineOptions = {}): RunTimeline {
  const logEnd = run.application.lastEvent?.time ?? run.application.end ?? run.application.start ?? 0;
  const release = hudiVersion ? { value: hudiVersion, origin: "--hudi-version" } : findHudiVersion(run.environment);
  const columns = new StageColumns(run.stages);
  const operations = findOperations(run, columns, logEnd, release?.value ?? null);

  const byStart = itemsAt(columns.all, rowsInOrder(columns.starts));
  const span = { start: run.application.start ?? logEnd, end: logEnd };
  widen(span, {
    start: byStart.at(0)?.start ?? Infinity,
    end: columns.ends.reduce((a, b) => Math.max(a, b), -Infinity),
  });
  for (const operation of operations) widen(span, operation);
  const idle = shareWallTime(span, byStart, run.executors, columns.wallMs);
  const stagesOf = stagesByOperation(operations, byStart);
  for (const operation of operations) operation.time = new TimeOfStages(operation, stagesOf(operation.id), idle);
  return {
    start: span.start,
    end: span.end,
    finished: run.application.end !== null,
    hudiVersion: release,
    settings: applicationSettings(run.environment),
    stages: columns.all,
    operations,
    gaps: placeGaps(idle, operations, (operation) => (operation ? stagesOf(operation.id) : byStart)),
    time: { ...new TimeOfStages(span, columns.all, idle) },
  };
}

/** Also fills in each stage's times, verdict and operation. */
function findOperations(run: SparkRun, columns: StageColumns, logEnd: EpochMs, release: string | null): Operation[] {
  const clues = gatherClues(run);
  const statements = findStatements(run, clues);
  const groups = groupStages(classify(columns, clues, statements, logEnd), statements);
  return describeOperations(
    groups,
    columns,
    logEnd,
    statementSettings(run.environment, release),
    endReader(groups, run),
  );
}
