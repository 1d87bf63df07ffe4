import { filterMap } from "../../core/collections.js";
import { IdMap } from "../../core/id-map.js";
import { asList, asString, type Fields, fieldsOf, NO_FIELDS, NO_ITEMS, numberOrZero } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { fillDroppedEnds } from "./dropped-ends.js";
import { asIds, asTime } from "./event-fields.js";
import { printTrace } from "./failures.js";
import { LiveStage } from "./live-stage.js";
import type { Job, Stage } from "./model.js";
import { PackedStage, StagePages } from "./packed-stage.js";
import type { SharedValues } from "./shared-values.js";
import { COLUMN, cell, type TaskEvent } from "./task-row.js";

/** Collects jobs, stages and tasks. Spark drops events when its queue is full, so any one of them may be missing. */
export class Scheduler {
  readonly jobs: Job[] = [];
  readonly stages: Stage[] = [];
  #runningJobs = new Map<number, Job>();
  /** The running jobs that list each stage, earliest first. */
  #jobsOfStage = new Map<number, Job[]>();
  /** `null` once the attempt is over. */
  readonly #attempts = new IdMap<LiveStage | null>();
  readonly #pages = new StagePages();
  /** The stage of the previous event. Most events are of the same stage as the one before. */
  #lastLive: LiveStage | null = null;

  constructor(private readonly shared: SharedValues) {}

  jobStarted(event: Fields, line: number): void {
    const job = this.#addJob(event, line);
    this.#runningJobs.set(job.id, job);
    for (const id of job.stageIds) {
      const jobs = this.#jobsOfStage.get(id);
      if (jobs) jobs.push(job);
      else this.#jobsOfStage.set(id, [job]);
    }
  }

  jobEnded(event: Fields, line: number): void {
    const job = this.#runningJobs.get(numberOrZero(event["Job ID"])) ?? this.#addJob(event, line);
    const result = fieldsOf(event["Job Result"]);
    job.end = asTime(event["Completion Time"]);
    job.line = line;
    job.status = result.Result === "JobSucceeded" ? "succeeded" : "failed";
    if (result.Exception) {
      const exception = fieldsOf(result.Exception);
      job.failure = this.shared.text(printTrace(null, asString(exception.Message), exception["Stack Trace"]));
    }
    this.#stopTracking(job);
  }

  #stopTracking(job: Job): void {
    if (this.#runningJobs.size === 1 && this.#runningJobs.has(job.id)) {
      // A map that has lived long allocates in V8's old generation as it grows and shrinks. A new one does not.
      this.#runningJobs = new Map();
      this.#jobsOfStage = new Map();
      return;
    }
    this.#runningJobs.delete(job.id);
    for (const id of job.stageIds) {
      const jobs = this.#jobsOfStage.get(id) ?? [];
      if (jobs.length > 1) jobs.splice(jobs.indexOf(job), 1);
      else this.#jobsOfStage.delete(id);
    }
  }

  stageSubmitted(event: Fields, info: Fields, line: number): void {
    const stage = this.#live(
      numberOrZero(info["Stage ID"]),
      numberOrZero(info["Stage Attempt ID"]),
      line,
      fieldsOf(event.Properties),
    )?.stage;
    if (stage) this.#describe(stage, info);
  }

  stageCompleted(info: Fields, line: number): void {
    const live = this.#live(numberOrZero(info["Stage ID"]), numberOrZero(info["Stage Attempt ID"]), line);
    if (!live) return;
    const { stage } = live;
    if (stage.rdds === NO_ITEMS) this.#describe(stage, info);
    // In old logs only this event has the time.
    stage.submitted ??= asTime(info["Submission Time"]);
    stage.completed = asTime(info["Completion Time"]);
    stage.failureReason = this.shared.text(info["Failure Reason"]);
    stage.status = stage.failureReason === null ? "succeeded" : "failed";
    stage.line = line;
    live.isComplete = true;
    this.#finishIfOver(live);
  }

  taskStarted(task: TaskEvent, line: number): void {
    this.#live(cell(task.row, COLUMN.stageId), cell(task.row, COLUMN.stageAttempt), line)?.taskStarted(task);
  }

  taskEnded(task: TaskEvent, line: number): void {
    const live = this.#live(cell(task.row, COLUMN.stageId), cell(task.row, COLUMN.stageAttempt), line);
    if (!live) return;
    live.taskEnded(task, line);
    this.#finishIfOver(live);
  }

  /** Returns how many stages and jobs lacked an end that later events prove. */
  finish(now: EpochMs): number {
    const unfinished = filterMap(this.stages, ({ id, attempt }) => this.#attempts.get(keyOf(id, attempt)));
    const open = unfinished.filter((live) => !live.isComplete);
    const filled = fillDroppedEnds(open, [...this.#runningJobs.values()], this.stages);
    for (const live of unfinished) live.finish(now, this.#pages);
    return filled;
  }

  #finishIfOver(live: LiveStage): void {
    if (!live.isOver) return;
    live.finish(0, this.#pages);
    this.#lastLive = null;
    this.#attempts.set(keyOf(live.stage.id, live.stage.attempt), null);
  }

  /** `null` for an attempt that is over: as in the History Server, later events of it count for nothing. */
  #live(id: number, attempt: number, line: number, properties?: Fields): LiveStage | null {
    const last = this.#lastLive;
    if (last?.stage.id === id && last.stage.attempt === attempt) return last;
    const known = this.#attempts.get(keyOf(id, attempt));
    this.#lastLive = known === undefined ? this.#addStage(id, attempt, line, properties) : known;
    return this.#lastLive;
  }

  #addStage(id: number, attempt: number, line: number, properties?: Fields): LiveStage {
    const job = this.#jobsOfStage.get(id)?.[0];
    const submitter = properties ? this.shared.submitter(properties) : (job ?? this.shared.submitter(NO_FIELDS));
    const live = new LiveStage(new PackedStage(id, attempt, job?.id ?? null, submitter, line), this.shared);
    this.#attempts.set(keyOf(id, attempt), live);
    this.stages.push(live.stage);
    return live;
  }

  #describe(stage: Stage, info: Fields): void {
    stage.name = this.shared.text(info["Stage Name"]) ?? "";
    stage.details = this.shared.text(info.Details) ?? "";
    stage.numTasks = numberOrZero(info["Number of Tasks"]);
    stage.parentIds = asIds(info["Parent IDs"]);
    const rdds = asList(info["RDD Info"]);
    stage.rddIdBase = numberOrZero(fieldsOf(rdds[0])["RDD ID"]);
    stage.rdds = this.shared.rdds(rdds, stage.rddIdBase);
    stage.submitted = asTime(info["Submission Time"]);
  }

  #addJob(event: Fields, line: number): Job {
    const submitter = this.shared.submitter(fieldsOf(event.Properties));
    const job: Job = {
      id: numberOrZero(event["Job ID"]),
      start: asTime(event["Submission Time"]),
      end: null,
      status: "running",
      failure: null,
      stageIds: ascending(asIds(event["Stage IDs"])),
      line,
      description: submitter.description,
      group: submitter.group,
      sqlExecutionId: submitter.sqlExecutionId,
      pool: submitter.pool,
      streamingQueryId: submitter.streamingQueryId,
      batchId: submitter.batchId,
    };
    this.jobs.push(job);
    return job;
  }
}

/** Sorting even a short list allocates far more than the list, and most are in order already. */
const ascending = (ids: readonly number[]): readonly number[] =>
  ids.every((id, at) => at === 0 || id >= (ids[at - 1] as number)) ? ids : ids.toSorted((a, b) => a - b);

/** Nearly every stage has only attempt 0, whose key is then a small integer, which is the fastest kind. */
const keyOf = (id: number, attempt: number): number => id + attempt * 2 ** 32;
