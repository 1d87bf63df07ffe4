import { asNumber, asString, type Fields, fieldsOf, NO_FIELDS, numberOrZero } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { asProperties, asTime } from "./event-fields.js";
import { Executors } from "./executors.js";
import type { Application, Environment, SparkRun } from "./model.js";
import { Queries } from "./queries.js";
import { Scans } from "./scans.js";
import { Scheduler } from "./scheduler.js";
import { SharedValues } from "./shared-values.js";
import { COLUMN, cell, type TaskEvent } from "./task-row.js";

const SQL = "org.apache.spark.sql.execution.ui.SparkListener";
const STREAMING = "org.apache.spark.sql.streaming.StreamingQueryListener$Query";

/** Takes in an event, and returns its time, or 0. It may keep only strings and numbers: the event is reused. */
type Handler = (event: Fields, line: number, task: TaskEvent) => EpochMs;

/** Builds a run from events, one at a time. */
export class RunCollector {
  /** The line on which a second application starts, in logs that were joined by mistake. The rest is ignored. */
  secondStart: number | null = null;
  /** How many stages and jobs lacked an end that later events prove. Known after `finish`. */
  droppedEnds = 0;
  readonly shared = new SharedValues();
  readonly #scheduler = new Scheduler(this.shared);
  readonly #queries = new Queries(this.shared);
  readonly #scans = new Scans();
  readonly #executors = new Executors();
  readonly #last = { name: "", time: 0 };
  #environment: Environment = readEnvironment(NO_FIELDS);
  readonly #application: Application = {
    id: null,
    name: null,
    attempt: null,
    user: null,
    sparkVersion: null,
    start: null,
    end: null,
    exitCode: null,
    lastEvent: null,
  };

  readonly #handlers = new Map<string, Handler>(
    Object.entries<Handler>({
      SparkListenerTaskStart: (_, line, task) => {
        this.#scheduler.taskStarted(task, line);
        return cell(task.row, COLUMN.launched);
      },
      SparkListenerTaskEnd: (_, line, task) => {
        this.#scheduler.taskEnded(task, line);
        this.#executors.taskEnded(task);
        return cell(task.row, COLUMN.finished);
      },
      SparkListenerStageSubmitted: (event, line) => {
        const info = fieldsOf(event["Stage Info"]);
        this.#scheduler.stageSubmitted(event, info, line);
        return numberOrZero(info["Submission Time"]);
      },
      SparkListenerStageCompleted: (event, line) => {
        const info = fieldsOf(event["Stage Info"]);
        this.#scheduler.stageCompleted(info, line);
        this.#scans.stageCompleted(info);
        return numberOrZero(info["Completion Time"]);
      },
      SparkListenerJobStart: timed("Submission Time", (event, line) => this.#scheduler.jobStarted(event, line)),
      SparkListenerJobEnd: timed("Completion Time", (event, line) => this.#scheduler.jobEnded(event, line)),
      SparkListenerExecutorAdded: timed("Timestamp", (event) => this.#executors.added(event)),
      SparkListenerExecutorRemoved: timed("Timestamp", (event) => this.#executors.removed(event)),
      SparkListenerBlockManagerAdded: timed("Timestamp", (event) => this.#executors.blockManagerAdded(event)),
      SparkListenerStageExecutorMetrics: untimed((event) => this.#executors.sampled(event)),
      SparkListenerExecutorMetricsUpdate: untimed((event) => this.#executors.sampled(event)),
      SparkListenerLogStart: untimed((event) => this.#logStarted(event)),
      DBCEventLoggingListenerMetadata: untimed((event) => this.#logStarted(event)),
      SparkListenerEnvironmentUpdate: untimed((event) => this.#environmentUpdated(event)),
      SparkListenerApplicationStart: (event, line) => this.#started(event, line),
      SparkListenerApplicationEnd: timed("Timestamp", (event) => this.#ended(event)),
      [`${SQL}SQLExecutionStart`]: timed("time", (event, line) => {
        this.#queries.executionStarted(event, line);
        this.#scans.executionStarted(event);
      }),
      [`${SQL}SQLAdaptiveExecutionUpdate`]: untimed((event) => this.#scans.planChanged(event)),
      [`${SQL}DriverAccumUpdates`]: untimed((event) => this.#scans.driverReported(event)),
      [`${SQL}SQLExecutionEnd`]: timed("time", (event, line) => this.#queries.executionEnded(event, line)),
      [`${STREAMING}StartedEvent`]: untimed((event) => this.#queries.streamStarted(event)),
      [`${STREAMING}ProgressEvent`]: (event) => this.#queries.streamProgressed(event),
      [`${STREAMING}IdleEvent`]: (event) => Date.parse(asString(event.timestamp) ?? "") || 0,
      [`${STREAMING}TerminatedEvent`]: untimed((event) => this.#queries.streamTerminated(event)),
    }),
  );

  /** `task` is the same event again, if it is the start or the end of a task. */
  accept(event: Fields, task: TaskEvent | null, line: number): void {
    if (this.secondStart !== null) return;
    const name = event.Event as string;
    const time = this.#handlers.get(name)?.(event, line, task as TaskEvent) ?? 0;
    if (time <= 0 || time < this.#last.time) return;
    this.#last.name = name;
    this.#last.time = time;
  }

  finish(): Omit<SparkRun, "log" | "warnings"> {
    const { name, time } = this.#last;
    this.droppedEnds = this.#scheduler.finish(time);
    const lastEvent = time > 0 ? { name: name.replace(/^.*(?:SparkListener|\$)/, ""), time } : null;
    return {
      application: { ...this.#application, lastEvent },
      environment: this.#environment,
      executors: this.#executors.list(),
      jobs: this.#scheduler.jobs,
      stages: this.#scheduler.stages,
      sqlExecutions: [...this.#queries.executions.values()],
      scans: this.#scans.list(),
      streamingQueries: [...this.#queries.streams.values()],
    };
  }

  #logStarted(event: Fields): void {
    this.#application.sparkVersion ??= asString(event["Spark Version"]);
  }

  /** Spark logs the environment again when a jar or file is added. After the end, it is another application's. */
  #environmentUpdated(event: Fields): void {
    if (this.#application.end === null) this.#environment = readEnvironment(event);
  }

  #started(event: Fields, line: number): EpochMs {
    const application = this.#application;
    if (application.start !== null && application.start !== event.Timestamp) {
      this.secondStart = line;
      return 0;
    }
    application.id = asString(event["App ID"]);
    application.name = asString(event["App Name"]);
    application.attempt = asString(event["App Attempt ID"]);
    application.user = asString(event.User);
    application.start = asTime(event.Timestamp);
    return application.start ?? 0;
  }

  #ended(event: Fields): void {
    this.#application.end = asTime(event.Timestamp);
    this.#application.exitCode = asNumber(event.ExitCode);
  }
}

function timed(field: string, take: (event: Fields, line: number) => void): Handler {
  return (event, line) => {
    take(event, line);
    return numberOrZero(event[field]);
  };
}

function untimed(take: (event: Fields) => void): Handler {
  return (event) => {
    take(event);
    return 0;
  };
}

function readEnvironment(event: Fields): Environment {
  return {
    spark: asProperties(event["Spark Properties"]),
    hadoop: asProperties(event["Hadoop Properties"]),
    system: asProperties(event["System Properties"]),
    jvm: asProperties(event["JVM Information"]),
    classpath: Object.keys(fieldsOf(event["Classpath Entries"])),
  };
}
