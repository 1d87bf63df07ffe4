import { asFields } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { TaskFailures } from "./failures.js";
import type { Stage } from "./model.js";
import type { EventRecord } from "./record.js";
import { OUTCOME, TASK } from "./record-layout.js";
import { type RunningTasks, taskIdentity } from "./running-tasks.js";
import type { SharedValues } from "./shared-values.js";
import { NO_EXTRAS, type StageDraft, type StageExtras } from "./stage-row.js";
import type { StoredStages } from "./stored-stages.js";
import type { TaskTotals } from "./task-totals.js";

/** Follows the tasks of a stage attempt, until the stage is complete and its last task has ended. */
export class LiveStage {
  #failures: TaskFailures | null = null;
  isComplete = false;

  constructor(
    readonly stage: StageDraft,
    readonly tasks: TaskTotals,
    readonly running: RunningTasks,
    private readonly shared: SharedValues,
  ) {}

  get isOver(): boolean {
    return this.isComplete && this.running.size === 0;
  }

  /** When its last task ended, if all have succeeded. */
  get tasksDone(): EpochMs | null {
    const { numTasks, extras } = this.stage;
    const { complete, failed, spans } = this.tasks;
    // A task can succeed twice, after a lost executor or as a speculative copy.
    const isPlain = failed === 0 && !extras?.speculation;
    return isPlain && numTasks > 0 && complete === numTasks && spans.count > 0 ? spans.end : null;
  }

  get extras(): StageExtras {
    this.stage.extras ??= { ...NO_EXTRAS };
    return this.stage.extras;
  }

  taskStarted(task: EventRecord): void {
    this.running.add(task);
    if (task.number(TASK.isSpeculative) === 1) this.#speculation().launched++;
  }

  taskEnded(task: EventRecord): void {
    const outcome = task.integer(TASK.outcome);
    this.running.delete(task.number(TASK.id));
    this.tasks.add(task, outcome);
    if (outcome !== OUTCOME.succeeded) this.#didNotSucceed(task, outcome);
    else if (task.number(TASK.isSpeculative) === 1) this.#speculation().succeeded++;
  }

  /** Tasks that have not ended count as running up to `now`, the log's last event. */
  addTo(store: StoredStages, now: EpochMs): void {
    if (this.running.size > 0) this.#keepRunningTasks(now);
    if (this.#failures) this.extras.failures = this.#failures.list();
    store.add(this.stage, this.tasks);
  }

  #keepRunningTasks(now: EpochMs): void {
    const tasks = this.running.takeAll();
    // If the stage is complete, such a task was killed or its end event was dropped, so it counts up to the stage's end.
    const end = this.stage.completed ?? now;
    for (const { launched } of tasks) {
      if (launched > 0) this.tasks.spans.add(Float64Array.of(launched, Math.max(0, end - launched)), 0);
    }
    this.extras.runningTasks = tasks;
  }

  #didNotSucceed(record: EventRecord, outcome: number): void {
    const task = taskIdentity((column) => record.number(column), this.shared.texts[record.textId(TASK.executor)]);
    const duration = record.number(TASK.duration);
    if (outcome !== OUTCOME.resubmitted && task.launched > 0) this.extras.wastedTimeMs += duration;
    if (outcome === OUTCOME.killed) return;
    const reason = asFields(record.event?.["Task End Reason"]);
    const host = this.shared.texts[record.textId(TASK.host)] ?? null;
    this.#failures ??= new TaskFailures(this.shared);
    this.#failures.add({ reason, task, host, time: task.launched + duration, line: record.line });
  }

  #speculation(): NonNullable<Stage["speculation"]> {
    this.extras.speculation ??= { launched: 0, succeeded: 0 };
    return this.extras.speculation;
  }
}
