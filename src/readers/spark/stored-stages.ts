import { IntegerLists } from "../../core/integer-lists.js";
import { NO_ITEMS } from "../../core/json.js";
import { LazyList, type List } from "../../core/lazy-list.js";
import type { Bytes, EpochMs, Millis } from "../../core/units.js";
import type { Occupancy, Rdd, Stage, StageMetrics, Task, TaskQuantiles } from "./model.js";
import { slotsHeld } from "./occupancy.js";
import { NO_ID, StoredWork, WorkStore } from "./scheduled-work.js";
import type { SharedValues } from "./shared-values.js";
import { COLUMN, NO_EXTRAS, STAGE_COLUMNS, type StageDraft, type StageExtras } from "./stage-row.js";
import { StoredMetrics, StoredQuantiles } from "./stored-figures.js";
import type { TaskTotals } from "./task-totals.js";

/** The spans of more tasks than this would take more room than the slots that are worked out from them. */
const MOST_SPANS_KEPT = 64;

export class StoredStages extends WorkStore {
  readonly extras: Readonly<StageExtras>[] = [NO_EXTRAS];
  readonly spans = new IntegerLists();

  constructor(
    texts: SharedValues["texts"],
    readonly rddLists: readonly (readonly Rdd[])[],
  ) {
    super(texts, STAGE_COLUMNS.length);
  }

  add(stage: StageDraft, tasks: TaskTotals): void {
    const { values } = this;
    const keepsSpans = tasks.spans.count <= MOST_SPANS_KEPT && tasks.spans.end - tasks.spans.start < 2 ** 31;
    const spans = keepsSpans && tasks.spans.count > 1 ? tasks.spans.sinceStart() : NO_ITEMS;
    const extras = keepsSpans ? stage.extras : { ...(stage.extras ?? NO_EXTRAS), slots: tasks.spans.slots() };
    values[COLUMN.attempt] = stage.attempt;
    values[COLUMN.jobId] = stage.jobId ?? NO_ID;
    values[COLUMN.name] = stage.name;
    values[COLUMN.details] = stage.details;
    values[COLUMN.numTasks] = stage.numTasks;
    values[COLUMN.rdds] = stage.rdds;
    values[COLUMN.rddIdBase] = stage.rddIdBase;
    values[COLUMN.extras] = extras ? this.extras.push(extras) - 1 : 0;
    values[COLUMN.submitted] = stage.submitted ?? Number.NaN;
    values[COLUMN.completed] = stage.completed ?? Number.NaN;
    values[COLUMN.spans] = this.spans.add(spans);
    values[COLUMN.spansLength] = spans.length;
    tasks.fillIn(values);
    this.write(stage, stage.parentIds);
  }

  all(): List<Stage> {
    return new LazyList((row) => new StoredStage(this, row), this.table.length);
  }
}

class StoredStage extends StoredWork<StoredStages> implements Stage {
  get attempt(): number {
    return this.number(COLUMN.attempt);
  }

  get jobId(): number | null {
    return this.optionalId(COLUMN.jobId);
  }

  get name(): string {
    return this.text(COLUMN.name) ?? "";
  }

  get details(): string {
    return this.text(COLUMN.details) ?? "";
  }

  get numTasks(): number {
    return this.number(COLUMN.numTasks);
  }

  get parentIds(): readonly number[] {
    return this.listedStages();
  }

  get rdds(): readonly Rdd[] {
    return this.store.rddLists[this.number(COLUMN.rdds)] as readonly Rdd[];
  }

  get rddIdBase(): number {
    return this.number(COLUMN.rddIdBase);
  }

  get submitted(): EpochMs | null {
    return this.time(COLUMN.submitted);
  }

  get completed(): EpochMs | null {
    return this.time(COLUMN.completed);
  }

  get launched(): EpochMs | null {
    return this.time(COLUMN.launched);
  }

  get lastTaskEnd(): EpochMs | null {
    return this.time(COLUMN.lastTaskEnd);
  }

  get taskTimeMs(): Millis {
    return this.number(COLUMN.taskTimeMs);
  }

  get failureReason(): Stage["failureReason"] {
    return this.extras.failureReason;
  }

  get wastedTimeMs(): Stage["wastedTimeMs"] {
    return this.extras.wastedTimeMs;
  }

  get speculation(): Stage["speculation"] {
    return this.extras.speculation;
  }

  get failures(): Stage["failures"] {
    return this.extras.failures;
  }

  get runningTasks(): Stage["runningTasks"] {
    return this.extras.runningTasks;
  }

  get metrics(): StageMetrics {
    return new StoredMetrics(this.page, this.rowStart);
  }

  get peakTaskMemory(): Bytes | null {
    return this.hasSuccess ? this.number(COLUMN.peakTaskMemory) : null;
  }

  get quantiles(): TaskQuantiles | null {
    return this.hasSuccess ? new StoredQuantiles(this.page, this.rowStart) : null;
  }

  get slowestTask(): Task | null {
    if (!this.hasSuccess) return null;
    return {
      identity: {
        id: this.number(COLUMN.taskId),
        index: this.number(COLUMN.taskIndex),
        attempt: this.number(COLUMN.taskAttempt),
        partitionId: this.optionalId(COLUMN.taskPartition),
        executorId: this.text(COLUMN.taskExecutor) ?? "",
        launched: (this.launched ?? 0) + this.number(COLUMN.taskLaunched),
      },
      duration: this.number(COLUMN.max),
      inputRecords: this.number(COLUMN.taskInputRecords),
      shuffleReadRecords: this.number(COLUMN.taskShuffledRecords),
    };
  }

  get occupancy(): Occupancy | null {
    const { launched: start, lastTaskEnd: end } = this;
    if (start === null || end === null) return null;
    const spans = this.store.spans.read(this.number(COLUMN.spans), this.number(COLUMN.spansLength));
    return { start, end, slots: this.extras.slots ?? slotsHeld(spans, end - start, this.taskTimeMs) };
  }

  private get hasSuccess(): boolean {
    return this.number(COLUMN.numCompleteTasks) > 0;
  }

  private get extras(): StageExtras {
    return this.store.extras[this.number(COLUMN.extras)] as StageExtras;
  }
}
