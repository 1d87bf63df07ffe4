// The steps of a remedy, and ladders, which are sequences of steps that several failure patterns share.
import { lazy, readData } from "../core/data.js";
import type { Proven } from "./proofs.js";

/** What a step can depend on, worded to follow "if". `src/rules/failures/conditions.ts` decides each from the evidence. */
export const CONDITIONS = {
  "merge-on-read": "the table is Merge-on-Read",
  "metadata-table": "the metadata table is enabled",
  "no-metadata-table": "the metadata table is off",
  "bloom-index": "the index is BLOOM or GLOBAL_BLOOM",
  "simple-index": "the index is SIMPLE or GLOBAL_SIMPLE",
  "partition-scoped-index": "the index is not global",
  "global-index": "the index is global",
  "not-upsert": "the operation is insert or bulk_insert",
  "bulk-insert": "the operation is bulk_insert",
  "no-lock": "the writers share no lock",
  locked: "concurrency control is set up",
  "hive-lock": "the lock provider is the Hive metastore",
  streamer: "the writer is HoodieStreamer",
  "hudi-source": "the source is another Hudi table (HoodieIncrSource)",
  reader: "a query failed",
  writer: "a write or table service failed",
  "pending-instant": "an instant is pending",
  unchecked: "the table's health has not been checked",
  speculation: "Spark speculation is on",
  "container-killed": "the container was killed (exit 137)",
  "heap-exhausted": "the Java heap ran out (exit 52)",
  "direct-memory": "direct memory ran out",
  "fetch-failed": "shuffle fetches fail with no memory error behind them",
  "array-limit": "the JVM refused an array of about 2 GB",
  skewed: "a few tasks get far more data than the rest",
  even: "all tasks get about the same amount of data",
  "reads-shuffle": "the failing stage reads a shuffle",
  "reads-source": "the failing stage reads its input from files or a source",
  "gc-pressure": "garbage collection takes much of the task time",
} as const;

export type Condition = keyof typeof CONDITIONS;

export const ENGINES = ["spark", "flink", "hive", "trino", "kafka-connect"] as const;
export type Engine = (typeof ENGINES)[number];

const ENGINE_NAMES: Record<Engine, string> = {
  spark: "Spark",
  flink: "Flink",
  hive: "Hive",
  trino: "Trino",
  "kafka-connect": "Kafka Connect",
};

/** Worded to follow "if". */
export const describeEngines = (engines: Engine[]): string =>
  `the engine is ${engines.map((engine) => ENGINE_NAMES[engine]).join(" or ")}`;

/** One thing to do. Backticks mark code. */
export interface RemedyStep {
  do: string;
  /** Settings to change, by their newest names, and flags of HoodieStreamer. A value may be a direction, such as `higher`. */
  set?: Record<string, string>;
  /**
   * Whom the settings that `do` spells out are for: a `query` on the job's release, or `writers` that may run another.
   * A setting for the job that was diagnosed goes in `set`.
   */
  otherJob?: "query" | "writers";
  /** Why the step is right although instinct says the opposite. */
  counterIntuitive?: string;
  /** What the step can lose for good. The build requires it of a step that can change rows or drop history. */
  loss?: string;
  /** What must be true before the step is taken, for that loss not to happen or not to matter. It goes with `loss`. */
  precondition?: string;
  /** The scenario of `fixtures/lab/remedies/` that takes the step on a real table and compares the rows. `loss` needs one. */
  proof?: string;
  /** The outcome of that scenario. The build fills it in. */
  proven?: Proven;
  /** The engines whose jobs can take the step. Without it, all. */
  engines?: Engine[];
  /** A person must decide. A `destructive` step also runs only under ladder L3. */
  gate?: Gate;
  when?: Condition;
  /** The variants of the pattern that the step is for. Without it, all. */
  variants?: string[];
  /** The first Hudi release that the step is for. */
  since?: string;
  /** The first Hudi release that no longer needs the step. */
  before?: string;
}

/** The settings that a step spells out in its words, because they are for a query, for other jobs or for one run. */
export const settingsInWords = (words: string): [key: string, value: string][] =>
  Array.from(words.matchAll(/`([\w.-]+)=([^`]+)`/g), ([, key = "", value = ""]) => [key, value]);

/** An ordered procedure that several patterns share. */
export interface Ladder {
  /** `L1` to `L14`. */
  id: string;
  title: string;
  /** When to use it. */
  summary: string;
  steps: RemedyStep[];
}

export const ladders = lazy(() => readData<Ladder[]>("ladders"));

export function ladder(id: string): Ladder | undefined {
  return ladders().find((candidate) => candidate.id === id);
}

/** Marks a step that a person must decide on. `GATES` has the words that are printed beside it. */
export type Gate = "decision" | "destructive";

export const GATES: Record<Gate, string> = {
  decision: "A human must decide this.",
  destructive: "Destructive: only a human does this, under the safe-deletion protocol (L3).",
};
