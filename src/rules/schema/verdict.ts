/**
 * What an upsert makes of a schema change, from the worst to the best.
 * - `rejected`: the write fails.
 * - `unreadable`: the write succeeds, and a query of the older files fails.
 * - `unsafe`: Hudi's check passes, and then stored values change or are lost, or only some values can be written.
 * - `unknown`: releases differ, or the case was not tried.
 * - `converted`: the write succeeds, and the table keeps its own form of the column.
 * - `accepted`: the table takes the change.
 */
export const VERDICTS = ["rejected", "unreadable", "unsafe", "unknown", "converted", "accepted"] as const;
export type SchemaVerdict = (typeof VERDICTS)[number];

export type Judgement = [verdict: SchemaVerdict, why: string];

/** The path that Hudi's writer takes to its schema, by its settings. */
export type Mode = "default" | "fill-nulls" | "allow-drop" | "reconcile" | "on-read";

/** The releases on which schema changes were run. `fixtures/samples/second-write` holds the outcomes. */
export const TRIED_RELEASES = ["0.14.0", "0.15.0", "1.1.1", "1.2.0"];

export interface SchemaWriter {
  /** One of the releases on which schema changes were run. */
  release: string;
  mode: Mode;
}
