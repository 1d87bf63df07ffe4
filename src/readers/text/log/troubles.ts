import { truncate } from "../../../core/format.js";
import type { Exit, LogEvent, ProcessLog } from "../model.js";
import { parseLogLevel, parseLogTime } from "./line.js";
import { hashWithoutIds, LatestByKind } from "./recent.js";
import type { Collector, Cue } from "./scan.js";

interface Line {
  text: string;
  line: number;
}

const MOST_KEPT = 20;
const LONGEST_TEXT = 2000;
const LINES_IN_A_RACE = 3;
/**
 * An order to stop explains a SIGTERM only within this many lines, because `yarn logs` prints many executors in one
 * text.
 */
const LINES_OF_A_SHUTDOWN = 20;

const CODE = /(?:[Ee]xit(?:ed with| ?[Cc]ode| ?[Ss]tatus)(?: code| is|:)? ?:? ?)(-?\d{1,3})\b/;
const REASONS: [RegExp, Exit["reason"]][] = [
  [
    /exceeding (?:physical |virtual )?memory limits|beyond (?:the '?)?(?:physical|virtual)'? memory|OOMKilled/i,
    "memory-limit",
  ],
  [/-XX:OnOutOfMemoryError="?kill|Terminating due to java.lang.OutOfMemoryError/, "heap"],
  [/heartbeat timed out|no recent heartbeats/, "heartbeat"],
  [/\*lost\* node|preempted|decommission|[Ww]orker lost/, "node-lost"],
  [/local-dirs are bad|ephemeral.storage/, "disk"],
  [/RECEIVED SIGNAL|Killed by external signal/, "signal"],
];
/** Spark exits with 52 on OutOfMemoryError; the negative ones are YARN's `ContainerExitStatus`. */
const REASON_OF_CODE: Record<number, Exit["reason"]> = {
  52: "heap",
  137: "signal",
  143: "signal",
  [-100]: "node-lost",
  [-101]: "disk",
  [-102]: "node-lost",
  [-103]: "memory-limit",
  [-104]: "memory-limit",
};

const EXIT_WORDS = [
  ...["exit code", "Exit code", "Exit Code", "exitCode", "Exit status", "exited with", "Lost executor"],
  ...["Container killed", "running beyond", "OOMKilled", "RECEIVED SIGNAL", "heartbeat timed out"],
  ...["-XX:OnOutOfMemoryError", "Terminating due to"],
];

/** The levels of an error in Log4j, in Python and in `java.util.logging`. */
const ERROR_WORDS = ["ERROR", "FATAL", "CRITICAL", "SEVERE"].flatMap((level) => [level, `[${level}`]);

const NOTICE_WORDS = [
  ...["Not archiving as", "No new data", "Nothing to commit", "Rollback of Commits", "Validation of", "Cannot compact"],
  ...["Heartbeat expired", "Ingestion failed for topics", "while running MultiTable", "Some data may have been lost"],
  "Deleting existing data",
];

/** Spark logs this for every round of a healthy Kafka source. HoodieStreamer keeps its offsets in commits, and needs no group. */
const HARMLESS_ERROR = "group.id is null, you should probably set it";

/** Spark 3.4 and later begin a message with its kind, as in `[PATH_NOT_FOUND] Path does not exist`. */
const SPARK_MESSAGE = /(?:^|: )\[[A-Z]+_[A-Z_.]+\] [A-Z`]/;
/** The reader of traces takes such a line. */
const NAMES_EXCEPTION = /[a-z](?:Exception|Error)\b/;
const isCapital = (code: number): boolean => code >= 65 && code <= 90;

/** Collects the ends of processes and containers, the lines that report an error, and Hudi's notices. */
export class TroubleCollector {
  readonly #exits = new LatestByKind<Omit<Exit, "count">>(MOST_KEPT);
  readonly #notices = new LatestByKind<Line>(MOST_KEPT);
  #errors: Line[] = [];

  /** The line on which the driver last told an executor to stop. */
  #stopOrder = -Infinity;

  readonly cues: Cue[] = [
    { words: ["Driver commanded a shutdown"], accept: (_, line) => this.#noteStopOrder(line) },
    { words: EXIT_WORDS, accept: (text, line) => this.#addExit(text, line) },
    { words: ERROR_WORDS, accept: (text, line) => this.#addError(text, line) },
    { words: NOTICE_WORDS, accept: (text, line) => this.#notices.add(hashWithoutIds(text), { text, line }) },
  ];

  constructor(readonly source: string) {}

  /** Finds Spark's messages that a job printed without their exception, as Python's `print(e)` does. */
  readonly collectPrinted: Collector = ({ text, lines }) => {
    for (let at = text.indexOf("]"); at >= 0; at = text.indexOf("]", at + 1)) {
      if (!isCapital(text.charCodeAt(at - 1))) continue;
      const line = text.slice(lines.startAt(at), lines.endAt(at));
      if (SPARK_MESSAGE.test(line) && !NAMES_EXCEPTION.test(line) && parseLogLevel(line) !== "ERROR")
        this.#keepError({ text: line, line: lines.lineAt(at) });
      at = lines.endAt(at);
    }
  };

  /** `verdict` is the line on which a launcher calls the whole job a failure. */
  exits(verdict: Line | null): Exit[] {
    const exits = this.#exits.list().filter((exit) => !this.#wasOrdered(exit));
    if (!verdict) return exits;
    const same = exits.find(({ line }) => line === verdict.line);
    const exit = same ?? { ...this.#event(verdict.text, verdict.line), code: null, reason: "unknown", count: 1 };
    return [...exits.filter((other) => other !== same), { ...exit, isOfTheJob: true }];
  }

  notices(): ProcessLog["notices"] {
    return this.#notices.list().map(({ text, line, count }) => ({ ...this.#event(text, line), count }));
  }

  errors(): LogEvent[] {
    const errors = this.#errors.filter((error) => !this.#wasOrdered(error)).sort((a, b) => a.line - b.line);
    return errors.slice(-MOST_KEPT).map(({ text, line }) => this.#event(text, line));
  }

  #noteStopOrder(line: number): void {
    this.#stopOrder = line;
  }

  /**
   * Whether a line is a SIGTERM that the driver ordered. The cluster manager sends the signal as soon as the driver has
   * told an executor to stop, so either line can come first.
   */
  #wasOrdered({ text, line }: Line): boolean {
    const distance = line - this.#stopOrder;
    return distance >= -LINES_IN_A_RACE && distance <= LINES_OF_A_SHUTDOWN && text.includes("RECEIVED SIGNAL TERM");
  }

  #addError(text: string, line: number): void {
    if (text.includes(HARMLESS_ERROR)) return;
    if (parseLogLevel(text) === "ERROR" && !this.#wasOrdered({ text, line })) this.#keepError({ text, line });
  }

  #keepError(error: Line): void {
    this.#errors.push(error);
    if (this.#errors.length > 2 * MOST_KEPT) this.#errors = this.#errors.slice(-MOST_KEPT);
  }

  #addExit(text: string, line: number): void {
    if (this.#wasOrdered({ text, line })) return;
    // A launch command names the handler too; only the JVM's banner, which begins with `#`, says that it ran.
    if (text.includes("-XX:OnOutOfMemoryError") && !text.trimStart().startsWith("#")) return;
    const digits = CODE.exec(text)?.[1];
    const code = digits === undefined ? null : Number(digits);
    const reason = REASONS.find(([sign]) => sign.test(text))?.[1] ?? REASON_OF_CODE[code ?? 0];
    if (!reason && !code && !text.includes("Lost executor")) return;
    const kind = code === null ? hashWithoutIds(text) : `${code} ${reason}`;
    this.#exits.add(kind, { ...this.#event(text, line), code, reason: reason ?? "unknown" });
  }

  #event(text: string, line: number): LogEvent {
    return { source: this.source, line, text: truncate(text.trim(), LONGEST_TEXT), time: parseLogTime(text) };
  }
}
