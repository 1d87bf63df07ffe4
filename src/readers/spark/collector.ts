import { filterMap } from "../../core/collections.js";
import { asFields, asNumber, asString, type Fields, NO_FIELDS, numberOrZero } from "../../core/json.js";
import { noteSecretSettings } from "../../core/known-secrets.js";
import { hasSecretWord } from "../../core/secret-names.js";
import type { EpochMs } from "../../core/units.js";
import { asProperties, asTime } from "./event-fields.js";
import { Executors } from "./executors.js";
import type { Application, Environment, SparkRun } from "./model.js";
import { Queries } from "./queries.js";
import type { EventRecord } from "./record.js";
import { JOB_END, JOB_START, KIND, KIND_NAMES, RECORD, STAGE_END, STAGE_START, TASK } from "./record-layout.js";
import { Scans } from "./scans.js";
import { Scheduler } from "./scheduler.js";
import { SharedValues } from "./shared-values.js";

const SQL = "org.apache.spark.sql.execution.ui.SparkListener";
const STREAMING = "org.apache.spark.sql.streaming.StreamingQueryListener$Query";

/** Takes in an event that has no record, and returns its time, or 0. */
type Handler = (event: Fields, line: number) => EpochMs;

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
  readonly #executors = new Executors(this.shared);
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
      SparkListenerExecutorAdded: timed("Timestamp", (event) => this.#executors.added(event)),
      SparkListenerExecutorRemoved: timed("Timestamp", (event) => this.#executors.removed(event)),
      SparkListenerBlockManagerAdded: timed("Timestamp", (event) => this.#executors.blockManagerAdded(event)),
      SparkListenerExecutorMetricsUpdate: untimed((event) => this.#executors.updated(event)),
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

  acceptRecord(record: EventRecord): void {
    if (this.secondStart !== null) return;
    const kind = (record.numbers[record.start + RECORD.kind] as number) | 0;
    const scheduler = this.#scheduler;
    let timeColumn = 0;
    if (kind === KIND.TaskStart) {
      scheduler.stageOf(record)?.taskStarted(record);
      timeColumn = TASK.launched;
    } else if (kind === KIND.TaskEnd) {
      scheduler.taskEnded(record);
      this.#executors.taskEnded(record);
      timeColumn = TASK.finished;
    } else timeColumn = this.#takeRarerRecord(kind, record);
    if (timeColumn > 0)
      this.#happened(KIND_NAMES[kind] as string, record.numbers[record.start + timeColumn] as EpochMs);
  }

  acceptEvent(event: Fields, line: number): void {
    if (this.secondStart !== null) return;
    const name = event.Event as string;
    this.#happened(name, this.#handlers.get(name)?.(event, line) ?? 0);
  }

  finish(): Omit<SparkRun, "log" | "warnings"> {
    const { name, time } = this.#last;
    this.droppedEnds = this.#scheduler.finish(time);
    const lastEvent = time > 0 ? { name: name.replace(/^.*(?:SparkListener|\$)/, ""), time } : null;
    return {
      application: { ...this.#application, lastEvent },
      environment: this.#environment,
      executors: this.#executors.list(),
      jobs: this.#scheduler.jobs.all(),
      stages: this.#scheduler.stages.all(),
      sqlExecutions: [...this.#queries.executions.values()],
      scans: this.#scans.list(),
      streamingQueries: [...this.#queries.streams.values()],
    };
  }

  /** Returns the column that has the time of its event, or 0. */
  #takeRarerRecord(kind: number, record: EventRecord): number {
    switch (kind) {
      case KIND.StageSubmitted:
        this.#scheduler.stageSubmitted(record);
        return STAGE_START.submitted;
      case KIND.StageCompleted:
        this.#scheduler.stageCompleted(record);
        this.#scans.stageCompleted(record);
        return STAGE_END.completed;
      case KIND.JobStart:
        this.#scheduler.jobStarted(record);
        return JOB_START.time;
      case KIND.JobEnd:
        this.#scheduler.jobEnded(record);
        return JOB_END.time;
      case KIND.StageExecutorMetrics:
        this.#executors.sampled(record);
    }
    return 0;
  }

  #happened(name: string, time: EpochMs): void {
    if (time <= 0 || time < this.#last.time) return;
    this.#last.name = name;
    this.#last.time = time;
  }

  #logStarted(event: Fields): void {
    this.#application.sparkVersion ??= asString(event["Spark Version"]);
  }

  /** Spark logs the environment again when a jar or file is added. After the end, it is another application's. */
  #environmentUpdated(event: Fields): void {
    if (this.#application.end !== null) return;
    const [before, after] = [this.#environment, readEnvironment(event)];
    const noteChanged = (kind: "system" | "hadoop" | "spark", keys: string[]): void =>
      noteSecretSettings(
        filterMap(keys, (key) =>
          after[kind][key] === before[kind][key] ? null : { key, value: after[kind][key] ?? "" },
        ),
      );
    noteChanged("system", Object.keys(after.system));
    noteChanged("spark", Object.keys(after.spark));
    // Hadoop has a thousand settings, nearly all at their defaults, so only those named like a secret are looked at.
    noteChanged("hadoop", Object.keys(after.hadoop).filter(hasSecretWord));
    this.#environment = after;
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
    classpath: Object.keys(asFields(event["Classpath Entries"])),
  };
}
