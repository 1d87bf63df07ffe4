import { IdMap } from "../../core/id-map.js";
import { asFields, asString, NO_ITEMS } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { fillDroppedEnds } from "./dropped-ends.js";
import { asTime, attemptKey } from "./event-fields.js";
import { printTrace } from "./failures.js";
import { LiveStage } from "./live-stage.js";
import { RddLists } from "./rdd-lists.js";
import { EventRecord } from "./record.js";
import { JOB_END, JOB_START, RECORD, STAGE_END, STAGE_START, TASK } from "./record-layout.js";
import { NO_TEXT } from "./record-writer.js";
import { RunningTasks } from "./running-tasks.js";
import { NO_SUBMITTER, readSubmitter, type SubmitterDraft } from "./scheduled-work.js";
import type { SharedValues } from "./shared-values.js";
import type { StageDraft } from "./stage-row.js";
import { type JobDraft, StoredJobs } from "./stored-jobs.js";
import { StoredStages } from "./stored-stages.js";
import { TaskTotals } from "./task-totals.js";

/** Collects jobs, stages and tasks. Spark drops events when its queue is full, so any one of them may be missing. */
export class Scheduler {
  readonly jobs: StoredJobs;
  readonly stages: StoredStages;
  readonly #rddLists: RddLists;
  #runningJobs = new Map<number, JobDraft>();
  /** The running jobs that list each stage, earliest first. */
  #jobsOfStage = new Map<number, JobDraft[]>();
  /** `null` once the attempt is over. */
  readonly #attempts = new IdMap<LiveStage | null>();
  /** Stages that are over. A new stage takes over the arrays of one. */
  readonly #spares: LiveStage[] = [];
  /** The stage of the previous event. Most events are of the same stage as the one before. */
  #lastLive: LiveStage | null = null;

  constructor(private readonly shared: SharedValues) {
    this.#rddLists = new RddLists(shared);
    this.jobs = new StoredJobs(shared.texts);
    this.stages = new StoredStages(shared.texts, this.#rddLists.lists);
  }

  jobStarted(record: EventRecord): void {
    const job = this.#newJob(record.integer(JOB_START.id), readSubmitter(record), record.line);
    job.start = asTime(record.number(JOB_START.time));
    job.stageIds = ascending(idsIn(record, JOB_START.time + 1, record.integer(RECORD.length)));
    const replaced = this.#runningJobs.get(job.id);
    if (replaced) this.jobs.add(replaced);
    this.#runningJobs.set(job.id, job);
    for (const id of job.stageIds) {
      const jobs = this.#jobsOfStage.get(id);
      if (jobs) jobs.push(job);
      else this.#jobsOfStage.set(id, [job]);
    }
  }

  jobEnded(record: EventRecord): void {
    const id = record.integer(JOB_END.id);
    const job = this.#runningJobs.get(id) ?? this.#newJob(id, NO_SUBMITTER, record.line);
    job.end = asTime(record.number(JOB_END.time));
    job.line = record.line;
    job.status = record.number(JOB_END.succeeded) === 1 ? "succeeded" : "failed";
    const exception = record.event && asFields(record.event["Job Result"]).Exception;
    if (exception) {
      const { Message, "Stack Trace": frames } = asFields(exception);
      job.failure = this.shared.idOf(printTrace(null, asString(Message), frames));
    }
    this.jobs.add(job);
    this.#stopTracking(job);
  }

  #stopTracking(job: JobDraft): void {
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

  stageSubmitted(record: EventRecord): void {
    const submitter = readSubmitter(record);
    const live = this.#live(
      record.integer(STAGE_START.id),
      record.integer(STAGE_START.attempt),
      record.line,
      submitter,
    );
    if (live) this.#describe(live.stage, record);
  }

  stageCompleted(record: EventRecord): void {
    const live = this.#live(record.integer(STAGE_END.id), record.integer(STAGE_END.attempt), record.line, null);
    if (!live) return;
    const { stage } = live;
    if (stage.rdds === 0 && record.event) {
      const start = new EventRecord();
      start.fill({ ...record.event, Event: "SparkListenerStageSubmitted" }, record.line, this.shared);
      this.#describe(stage, start);
    }
    // In old logs only this event has the time.
    stage.submitted ??= asTime(record.number(STAGE_END.submitted));
    stage.completed = asTime(record.number(STAGE_END.completed));
    const failureReason = record.textId(STAGE_END.failureReason);
    if (failureReason !== NO_TEXT) live.extras.failureReason = this.shared.texts[failureReason] ?? null;
    stage.status = failureReason === NO_TEXT ? "succeeded" : "failed";
    stage.line = record.line;
    live.isComplete = true;
    if (live.isOver) this.#store(live, 0);
  }

  /** The stage of a task's start or end. */
  stageOf(task: EventRecord): LiveStage | null {
    const id = task.numbers[task.start + TASK.stageId];
    const attempt = task.numbers[task.start + TASK.stageAttempt];
    const last = this.#lastLive;
    if (last !== null && last.stage.id === id && last.stage.attempt === attempt) return last;
    return this.#live(task.integer(TASK.stageId), task.integer(TASK.stageAttempt), task.line, null);
  }

  taskEnded(task: EventRecord): void {
    const live = this.stageOf(task);
    if (!live) return;
    live.taskEnded(task);
    if (live.isOver) this.#store(live, 0);
  }

  /** Stores what is still running. Returns how many stages and jobs lacked an end that later events prove. */
  finish(now: EpochMs): number {
    const unfinished = this.#attempts.values();
    const jobs = [...this.#runningJobs.values()];
    const filled = fillDroppedEnds(unfinished, jobs, this.stages);
    for (const live of unfinished) this.#store(live, now);
    for (const job of jobs) this.jobs.add(job);
    return filled;
  }

  #store(live: LiveStage, now: EpochMs): void {
    live.addTo(this.stages, now);
    live.tasks.clear();
    this.#spares.push(live);
    this.#lastLive = null;
    this.#attempts.set(attemptKey(live.stage.id, live.stage.attempt), null);
  }

  /** `null` for an attempt that is over: as in the History Server, later events of it count for nothing. */
  #live(id: number, attempt: number, line: number, submitter: SubmitterDraft | null): LiveStage | null {
    const known = this.#attempts.get(attemptKey(id, attempt));
    this.#lastLive = known === undefined ? this.#addStage(id, attempt, line, submitter) : known;
    return this.#lastLive;
  }

  #addStage(id: number, attempt: number, line: number, submitter: SubmitterDraft | null): LiveStage {
    const job = this.#jobsOfStage.get(id)?.[0];
    const stage: StageDraft = {
      row: this.stages.table.addRow(),
      id,
      status: "running",
      line,
      submitter: submitter ?? job?.submitter ?? NO_SUBMITTER,
      attempt,
      jobId: job?.id ?? null,
      name: NO_TEXT,
      details: NO_TEXT,
      numTasks: 0,
      parentIds: NO_ITEMS,
      rdds: 0,
      rddIdBase: 0,
      submitted: null,
      completed: null,
      extras: null,
    };
    const { tasks = new TaskTotals(), running = new RunningTasks(this.shared) } = this.#spares.pop() ?? {};
    const live = new LiveStage(stage, tasks, running, this.shared);
    this.#attempts.set(attemptKey(id, attempt), live);
    return live;
  }

  #describe(stage: StageDraft, record: EventRecord): void {
    const firstRdd = STAGE_START.parentCount + 1 + record.integer(STAGE_START.parentCount);
    stage.name = record.textId(STAGE_START.name);
    stage.details = record.textId(STAGE_START.details);
    stage.numTasks = record.integer(STAGE_START.numTasks);
    stage.parentIds = idsIn(record, STAGE_START.parentCount + 1, firstRdd);
    stage.rdds = this.#rddLists.indexOf(record, firstRdd);
    stage.rddIdBase = stage.rdds === 0 ? 0 : record.integer(firstRdd);
    stage.submitted = asTime(record.number(STAGE_START.submitted));
  }

  #newJob(id: number, submitter: SubmitterDraft, line: number): JobDraft {
    const row = this.jobs.table.addRow();
    return {
      row,
      id,
      status: "running",
      line,
      submitter,
      start: null,
      end: null,
      failure: NO_TEXT,
      stageIds: NO_ITEMS,
    };
  }
}

function idsIn(record: EventRecord, from: number, to: number): number[] {
  const ids: number[] = [];
  for (let column = from; column < to; column++) ids.push(record.integer(column));
  return ids;
}

/** Sorting even a short list allocates far more than the list, and most are in order already. */
const ascending = (ids: number[]): number[] =>
  ids.every((id, at) => at === 0 || id >= (ids[at - 1] as number)) ? ids : ids.sort((a, b) => a - b);
