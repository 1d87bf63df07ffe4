// What the job was doing, from the lines that Spark and Hudi log at level INFO and from the failure itself.
import type { LogEnding, Trace } from "../model.js";
import { isHudiFrame } from "../trace/frame.js";
import { tableThatFailed } from "../trace/weigh.js";
import { LatestByKind } from "./recent.js";
import type { Cue } from "./scan.js";

/** The number of the last line on which each of these happened, or 0 if it never did. */
export interface Milestones {
  /** A Spark job or a Flink checkpoint finished; in an executor's log, a task. */
  progressed: number;
  /** A write to a data table was committed. */
  committed: number;
  /** YARN or Flink called the whole application a success. */
  succeeded: number;
  stopping: number;
  /** Unlike the others, this is the first line on which Spark started. */
  started: number;
}

const MOST_TABLES = 100;
/** The metadata table's own instants begin with zeros or have a suffix. */
const INSTANT = "(?<!\\d)([12]\\d{13}(?:\\d{3})?)(?!\\d)";
const STARTED = new RegExp(`new instant (?:time: |\\[==>)${INSTANT}(?: action: |__)(?:delta|replace)?commit`);
const COMMITTED = new RegExp(`Committed ${INSTANT}`);
const FAILED_INSTANT = new RegExp(`(?:commit time|[Cc]ommits?|[Ii]nstant(?: time)?|==>) ?:? ?${INSTANT}`);

export class ActivityCollector {
  readonly milestones: Milestones = { progressed: 0, committed: 0, succeeded: 0, stopping: 0, started: 0 };
  readonly #tables = new LatestByKind<{ path: string }>(MOST_TABLES);
  /** The first line that shows the job at work. */
  firstSign = Infinity;
  isDriver = false;
  operation: string | null = null;
  instant: string | null = null;
  /** Whether `instant` has yet to be committed. */
  pending = false;
  tableName: string | null = null;

  #lastNamed = "";
  /** The tables of a multi-table HoodieStreamer, each as `database.name`. */
  #ingested: string[] = [];
  readonly #ending = { stopped: false, lastCommitLine: 0, uncommittedLine: 0, failedJobLine: 0 };

  readonly cues: Cue[] = [
    this.#on(["Running Spark version"], /SparkContext/, (_, line) => {
      this.isDriver = true;
      this.milestones.started ||= line;
      this.#ending.stopped = false;
      this.#ending.failedJobLine = 0;
    }),
    {
      words: ["SparkContext is stopping", "Successfully stopped SparkContext", "Invoking stop()"],
      accept: () => {
        this.#ending.stopped = true;
      },
    },
    {
      words: ["Committed "],
      accept: (text, line) => {
        if (this.instant !== null && text.includes(`Committed ${this.instant}`)) this.#noteCommit(line);
        else if (this.instant === null && COMMITTED.test(text)) this.#noteCommit(line);
      },
    },
    this.#on(["finished: ", "Completed checkpoint"], /Job \d+ finished: |Completed checkpoint \d/, (_, line) => {
      this.milestones.progressed = line;
      this.isDriver = true;
    }),
    {
      words: ["failed: "],
      accept: (text, line) => {
        if (/\bJob \d+ failed: /.test(text)) this.#ending.failedJobLine = line;
      },
    },
    {
      words: ["bytes result sent"],
      accept: (_, line) => {
        this.milestones.progressed = line;
      },
    },
    this.#on(["successful!", "success!"], /Commit (?:instant \[)?(\d+)\]? success/, (instant, line) => {
      this.milestones.committed = line;
      this.pending = false;
      // A write that began later, on another thread, is not committed by this one.
      if (instant < (this.instant ?? "")) this.#ending.lastCommitLine = line;
      else this.#noteCommit(line);
    }),
    this.#on(
      ["SUCCEEDED", "FINISHED."],
      /[Ff]inal (?:app )?status: SUCCEEDED|from state RUNNING to FINISHED/,
      (_, line) => {
        this.milestones.succeeded = line;
      },
    ),
    {
      words: ["Invoking stop()", "Stopped Spark web UI", "Shutdown hook called", "Driver commanded a shutdown"],
      accept: (_, line) => {
        if (this.milestones.stopping <= this.milestones.progressed) this.milestones.stopping = line;
      },
    },
    this.#on(["new instant"], STARTED, (instant, line, text) => {
      // The metadata table starts the same instant again, and a clustering may be planned for another job to run.
      if (instant !== this.instant && !text.includes("replacecommit")) this.#ending.uncommittedLine = line;
      this.instant = instant;
      this.pending = true;
    }),
    this.#on(["Commit/"], /from Commit\/([A-Z_]+)/, (operation) => {
      this.operation = { COMPACT: "compaction", CLUSTER: "clustering" }[operation] ?? operation.toLowerCase();
    }),
    this.#on(["tables to be ingested"], /Streamer ?: \[(.*)\]/, (list) => {
      this.#ingested = list.split(",").map((name) => name.trim());
    }),
    this.#on(["table properties from"], /properties from (\S+)/, (path) => this.#addTable(path)),
    this.#on(
      ["Submitted application", "Syncing target"],
      /(?:: (?:delta-)?streamer-|table\((?:\w+\.)?)([\w-]+)/,
      (name) => {
        this.tableName = name;
      },
    ),
  ];

  ending(): Omit<LogEnding, "unreadTraceLine" | "interruptedLine" | "isFiltered"> {
    const { succeeded } = this.milestones;
    return { ...this.#ending, stopped: this.#ending.stopped || succeeded > 0, succeededLine: succeeded };
  }

  /** The table of a multi-table HoodieStreamer that a failure belongs to. It is logged without its database. */
  failedTable(failure: Trace | null): string | null {
    const name = failure && tableThatFailed(failure);
    const [listed, other] = this.#ingested.filter((each) => each.endsWith(`.${name}`));
    return listed && !other ? listed : name;
  }

  #noteCommit(line: number): void {
    this.#ending.lastCommitLine = line;
    this.#ending.uncommittedLine = 0;
  }

  /** The base paths that the log's lines and its failure name. */
  tablePaths(failure: Trace | null): string[] {
    for (const { message } of failure?.chain ?? []) {
      const path = /(?<![^\s'"([=])(?:[a-z][a-z\d]{0,9}:)?\/\S{0,1000}?(?=\/\.hoodie\b)/.exec(message)?.[0];
      if (path) this.#addTable(path);
    }
    return this.#tables.list().map(({ path }) => path);
  }

  #addTable(named: string): void {
    if (named === this.#lastNamed) return;
    this.#lastNamed = named;
    const path = named.replace(/\/\.hoodie\b.*|\/$/, "").replace(/^file:(?:\/\/)?/, "");
    this.#tables.add(path, { path });
  }

  #on(words: string[], pattern: RegExp, take: (captured: string, line: number, text: string) => void): Cue {
    const accept = (text: string, line: number): void => {
      const match = pattern.exec(text);
      if (!match) return;
      this.firstSign = Math.min(this.firstSign, line);
      take(match[1] ?? "", line, text);
    };
    return { words, accept };
  }
}

/** The instant that a failure's messages name, if any. */
export function findFailedInstant(failure: Trace): string | null {
  return FAILED_INSTANT.exec(failure.chain.map(({ message }) => message).join("\n"))?.[1] ?? null;
}

/** The operation that each method of Hudi's write client or table service client performs. */
const OPERATIONS: [method: RegExp, operation: string][] = [
  [/^upsert/, "upsert"],
  [/^bulkInsert/, "bulk_insert"],
  [/^insertOverwriteTable/, "insert_overwrite_table"],
  [/^insertOverwrite/, "insert_overwrite"],
  [/^insert/, "insert"],
  [/^deletePartitions/, "delete_partition"],
  [/^delete(?:Prepped)?$/, "delete"],
  [/^(?:compact|logCompact|scheduleCompaction)/, "compaction"],
  [/^(?:cluster|scheduleClustering)/, "clustering"],
  [/^clean$/, "clean"],
  [/^archive/, "archive"],
  [/^rollback/, "rollback"],
  [/^restore/, "restore"],
  [/^savepoint/, "savepoint"],
];

/** The operation on the data table in which a failure arose: the innermost one outside the metadata table's writer. */
export function findFailedOperation(failure: Trace): string | null {
  const frames = [...failure.chain.toReversed().flatMap((thrown) => thrown.frames), ...failure.outerFrames];
  const metadataWriter = frames.findLastIndex((frame) => frame.class.includes("TableMetadataWriter"));
  for (const frame of frames.slice(metadataWriter + 1)) {
    if (!isHudiFrame(frame) || !/(?:Write|TableService)Client$/.test(frame.class)) continue;
    const operation = OPERATIONS.find(([method]) => method.test(frame.method))?.[1];
    if (operation) return operation;
  }
  const messages = failure.chain.map(({ message }) => message).join("\n");
  return /Failed to (upsert|insert|bulk insert|delete) for commit time/.exec(messages)?.[1]?.replace(" ", "_") ?? null;
}
