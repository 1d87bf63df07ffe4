import { KIB } from "../../../core/units.js";
import type { Follower } from "../driver/follower.js";
import { Interruption } from "../driver/interruption.js";
import { FlinkJobCollector } from "../flink/collector.js";
import { flinkEnding } from "../flink/ending.js";
import type { LoggedTrace, ProcessLog } from "../model.js";
import { numberedLines } from "../plain/lines.js";
import { isError, isHarmless } from "../trace/weigh.js";
import { ActivityCollector, findFailedInstant, findFailedOperation } from "./activity.js";
import { failureOfDriver, failureOfExecutor, failureOfPaste, withoutEffectsOfStop } from "./failure.js";
import { FilterDetector } from "./filtering.js";
import { GcCollector } from "./gc.js";
import { isLogLine, parseLogTime } from "./line.js";
import { TraceCollector } from "./passages.js";
import { detectPlatform } from "./platform.js";
import { type Collector, type Cue, cueCollector } from "./scan.js";
import { TroubleCollector } from "./troubles.js";
import { findBadVerdict } from "./verdict.js";

/** How much of a log's start is kept. Versions, jars and the application's id are logged at start-up. */
const HEAD = 256 * KIB;
const EXCERPT = 32 * KIB;
/** How much of HoodieStreamer's list of settings is kept. A list of every key that Hudi has would fit. */
const START_UP = 128 * KIB;
/** With this many lines of its own before the failure, a text is a log even if it names no step of the job. */
const LINES_OF_A_LOG = 10;

const EXECUTOR_SIGN =
  /ExecutorBackend\b.{0,80}(?:Started daemon|Connecting to driver|Got assigned task)|Spark Executor Command|Executor: (?:Running|Exception in) task/;
const DRIVER_SIGN = /DAGScheduler|TaskSetManager|Exception in thread "main"/;

/** Gathers all that a diagnosis needs from a trace or a log, in bounded memory. */
export class ProcessLogCollector {
  readonly #traces = new TraceCollector();
  readonly #activity = new ActivityCollector();
  readonly #interruption = new Interruption();
  readonly #filter = new FilterDetector();
  readonly #troubles: TroubleCollector;
  readonly #gc: GcCollector;
  readonly #flink: FlinkJobCollector;
  #head = "";
  #lastBlocks = ["", ""];
  #lastLine = 1;
  /** The log from the line on which HoodieStreamer first lists its settings. */
  startUp: { text: string; line: number } | null = null;
  readonly collectors: Collector[];

  /** With a `follower`, the driver's steps are collected in the same pass over the text. */
  constructor(
    readonly source: string,
    follower: Follower | null,
  ) {
    this.#troubles = new TroubleCollector(source);
    this.#gc = new GcCollector(source);
    this.#flink = new FlinkJobCollector(source);
    const keepEnds: Collector = ({ text, lines }) => {
      this.#lastLine = lines.last;
      if (this.#head.length < HEAD) this.#head += text.slice(0, HEAD);
      this.#lastBlocks = [this.#lastBlocks[1] ?? "", text];
      if (this.startUp && this.startUp.text.length < START_UP) this.startUp.text += text;
    };
    const startUp: Cue = {
      words: ["Creating Hudi Streamer with", "Creating delta streamer with"],
      accept: (text, line) => {
        const block = this.#lastBlocks[1] ?? "";
        this.startUp ??= { text: block.slice(block.indexOf(text)), line };
      },
    };
    const cues = [
      ...this.#activity.cues,
      ...this.#interruption.cues,
      ...this.#troubles.cues,
      ...this.#flink.cues,
      this.#gc.cue,
      startUp,
      ...(follower?.cues ?? []),
    ];
    this.collectors = [
      keepEnds,
      this.#filter.collect,
      this.#traces.collect,
      this.#troubles.collectPrinted,
      cueCollector(cues),
      ...(follower ? [follower.noteEdges] : []),
    ];
  }

  finish(): ProcessLog {
    const activity = this.#activity;
    const interruptedLine = this.#interruption.line;
    const flinkJobs = this.#flink.finish();
    const flink = flinkEnding(flinkJobs);
    const counts = ({ line }: { line: number }): boolean => !flink?.isBesideThePoint(line);
    // Another job's success, in the same cluster, says nothing of this one.
    if (flink) activity.milestones.succeeded = flink.succeededLine;
    const traces = withoutEffectsOfStop(this.#traces.traces(this.source), interruptedLine).filter(counts);
    const pasted = failureOfPaste(traces);
    const tail = this.#lastBlocks.join("").slice(-EXCERPT);
    const backwards = tail.split("\n").reverse();
    const linesAfterRecord = backwards.findIndex((line) => isLogLine(line));
    const lastRecord = this.#lastLine - Math.max(0, linesAfterRecord);
    const kind = this.#kind(pasted, lastRecord);
    const failureOfLog = kind === "driver-log" ? failureOfDriver : failureOfExecutor;
    const failure = kind === "trace" ? pasted : failureOfLog(traces, activity.milestones, lastRecord);
    const { progressed, committed, succeeded } = activity.milestones;
    // Flink's log says how each of its jobs ended.
    const verdict =
      kind === "driver-log" && !failure && !flink
        ? findBadVerdict(tail, this.#lastLine + 1 - backwards.length, Math.max(progressed, committed, succeeded))
        : null;
    return {
      source: this.source,
      kind,
      failure,
      ending: {
        ...activity.ending(),
        ...(flink && { stopped: flink.hasEnded }),
        interruptedLine,
        isFiltered: this.#filter.isFiltered(activity.ending().lastCommitLine > 0),
        unreadTraceLine: this.#traces.unreadLine(tail, this.#lastLine),
      },
      traces,
      errors: this.#troubles
        .errors()
        .filter((error) => counts(error) && (!interruptedLine || error.line < interruptedLine)),
      notices: this.#troubles.notices(),
      excerpt: (kind === "trace" ? this.#head.slice(0, EXCERPT) : tail).replaceAll("\r", "\n"),
      operation: failure ? findFailedOperation(failure) : activity.operation,
      instant: (failure && findFailedInstant(failure)) ?? (activity.pending || !failure ? activity.instant : null),
      tableName: activity.failedTable(failure) ?? flink?.tableName ?? activity.tableName,
      tablePaths: activity.tablePaths(failure),
      ...detectPlatform(this.#head + tail, failure),
      ...(flink && { engine: "flink" }),
      flinkJobs,
      exits: this.#troubles.exits(verdict).filter(counts),
      gc: this.#gc.pauses,
      start: firstTime(this.#head.slice(0, EXCERPT).split("\n")),
      end: firstTime(backwards),
    };
  }

  #kind(failure: LoggedTrace | null, lastRecord: number): ProcessLog["kind"] {
    const before = failure?.line ?? Infinity;
    let logLines = 0;
    for (const [text, line] of numberedLines(this.#head)) {
      if (line >= before || logLines >= LINES_OF_A_LOG) break;
      if (isLogLine(text)) logLines++;
    }
    const { progressed, committed, succeeded } = this.#activity.milestones;
    const wentOn = Math.max(progressed, committed, succeeded) > before;
    // A job at level WARN that does not fail may log little more than Hadoop's start-up warning.
    const survived = !failure || isHarmless(failure) || (!isError(failure) && failure.line < lastRecord);
    const quiet = survived && this.#head.includes("NativeCodeLoader");
    const showsWork = quiet || logLines >= LINES_OF_A_LOG || this.#activity.firstSign < before || wentOn;
    if (!showsWork) return this.#gc.pauses && !failure ? "executor-log" : "trace";
    const isDriver = this.#activity.isDriver || DRIVER_SIGN.test(this.#head);
    return !isDriver && EXECUTOR_SIGN.test(this.#head) ? "executor-log" : "driver-log";
  }
}

function firstTime(lines: string[]): number | null {
  return parseLogTime(lines.find((line) => isLogLine(line) && parseLogTime(line) !== null) ?? "");
}
