import { asString, type Fields, NO_ITEMS } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { TaskFailures } from "./failures.js";
import type { Stage, Task, TaskIdentity, TaskQuantiles } from "./model.js";
import { Spans } from "./occupancy.js";
import type { PackedStage, StagePages } from "./packed-stage.js";
import { Reservoir } from "./reservoir.js";
import type { SharedValues } from "./shared-values.js";
import {
  COLUMN,
  cell,
  deriveColumns,
  finishedTask,
  newRow,
  SUMMED,
  stageMetrics,
  type TaskCounts,
  type TaskEvent,
  type TaskRow,
  taskIdentity,
  WITH_QUANTILES,
} from "./task-row.js";

/** The NaN makes V8 store doubles from the start. Otherwise it converts the array when a sum outgrows a small integer. */
const NO_SUMS: readonly number[] = Array.from({ length: SUMMED.to }, (_, column) => (column < SUMMED.from ? NaN : 0));

/** Adds up the tasks of a stage attempt, until the stage is complete and its last task has ended. */
export class LiveStage {
  readonly #running = new Map<number, TaskIdentity>();
  readonly #counts: TaskCounts = { complete: 0, failed: 0, killed: 0 };
  readonly #sums = NO_SUMS.slice();
  readonly #successes = new Reservoir(WITH_QUANTILES);
  readonly #spans = new Spans();
  #peakMemory = 0;
  #mostRecords = 0;
  #slowestTask: Task | null = null;
  #failures: TaskFailures | null = null;
  isComplete = false;

  constructor(
    readonly stage: PackedStage,
    private readonly shared: SharedValues,
  ) {}

  get isOver(): boolean {
    return this.isComplete && this.#running.size === 0;
  }

  /** When its last task ended, if all have succeeded. */
  get tasksDone(): EpochMs | null {
    const { numTasks } = this.stage;
    // A task can succeed twice, after a lost executor or as a speculative copy.
    const isPlain = this.#counts.failed === 0 && this.stage.speculation === null;
    return isPlain && numTasks > 0 && this.#counts.complete === numTasks
      ? (this.#spans.occupancy()?.end ?? null)
      : null;
  }

  taskStarted({ row, info }: TaskEvent): void {
    this.#running.set(cell(row, COLUMN.id), taskIdentity(row, executorOf(info)));
    if (info.Speculative === true) this.#speculation().launched++;
  }

  taskEnded({ row, info, reason }: TaskEvent, line: number): void {
    deriveColumns(row);
    this.#running.delete(cell(row, COLUMN.id));
    // A resubmitted task ends a second time, and its metrics and time were counted at its first end.
    if (reason.Reason !== "Resubmitted") {
      const sums = this.#sums;
      for (let at = SUMMED.from; at < SUMMED.to; at++) sums[at] = (sums[at] as number) + (row[at] as number);
      if (cell(row, COLUMN.launched) > 0) this.#spans.add(row);
    }
    if (reason.Reason === "Success") this.#succeeded(row, info);
    else this.#didNotSucceed(row, info, reason, line);
  }

  /** Puts the totals into the stage. Tasks that have not ended count as running up to `now`, the log's last event. */
  finish(now: EpochMs, pages: StagePages): void {
    const { stage } = this;
    if (this.#running.size > 0) this.#keepRunningTasks(now);
    const summary = {
      metrics: stageMetrics(this.#counts, this.#sums),
      quantiles: this.#successes.rows === 0 ? null : this.#quantiles(),
      occupancy: this.#spans.occupancy(),
      slowestTask: this.#slowestTask,
    };
    stage.pack(summary, pages);
    stage.taskTimeMs = Math.round(this.#spans.taskTime);
    stage.failures = this.#failures?.list() ?? NO_ITEMS;
  }

  #keepRunningTasks(now: EpochMs): void {
    const tasks = [...this.#running.values()].sort((a, b) => a.launched - b.launched);
    // If the stage is complete, such a task was killed or its end event was dropped, so it counts up to the stage's end.
    const end = this.stage.completed ?? now;
    const row = newRow();
    for (const { launched } of tasks) {
      row[COLUMN.launched] = launched;
      row[COLUMN.duration] = Math.max(0, end - launched);
      if (launched > 0) this.#spans.add(row);
    }
    this.stage.runningTasks = tasks;
  }

  #succeeded(row: TaskRow, info: Fields): void {
    this.#counts.complete++;
    if (info.Speculative === true) this.#speculation().succeeded++;
    this.#successes.add(row);
    this.#peakMemory = Math.max(this.#peakMemory, cell(row, COLUMN.peakExecutionMemory));
    this.#mostRecords = Math.max(this.#mostRecords, cell(row, COLUMN.shuffleReadRecords));
    if (cell(row, COLUMN.duration) > (this.#slowestTask?.duration ?? -1))
      this.#slowestTask = finishedTask(row, taskIdentity(row, executorOf(info)));
  }

  #quantiles(): TaskQuantiles {
    const tasks = this.#successes;
    return {
      duration: tasks.quantiles(COLUMN.duration),
      peakExecutionMemory: { max: Math.round(this.#peakMemory) },
      diskBytesSpilled: tasks.spread(COLUMN.diskBytesSpilled),
      inputBytes: tasks.spread(COLUMN.inputBytes),
      shuffleReadBytes: tasks.spread(COLUMN.shuffleReadBytes),
      shuffleReadRecords: { max: Math.round(this.#mostRecords) },
    };
  }

  #didNotSucceed(row: TaskRow, info: Fields, reason: Fields, line: number): void {
    const task = taskIdentity(row, executorOf(info));
    if (reason.Reason !== "Resubmitted" && task.launched > 0) this.stage.wastedTimeMs += cell(row, COLUMN.duration);
    if (reason.Reason === "TaskKilled" || reason.Reason === "TaskCommitDenied") {
      this.#counts.killed++;
      return;
    }
    this.#counts.failed++;
    this.#failures ??= new TaskFailures(this.shared);
    const time = task.launched + cell(row, COLUMN.duration);
    this.#failures.add({ reason, task, host: asString(info.Host), time, line });
  }

  #speculation(): NonNullable<Stage["speculation"]> {
    this.stage.speculation ??= { launched: 0, succeeded: 0 };
    return this.stage.speculation;
  }
}

const executorOf = (info: Fields): string => asString(info["Executor ID"]) ?? "";
