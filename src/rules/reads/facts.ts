// What the rules about queries look at, and the words that they share.

import { booleanOf } from "../../catalog/config.js";
import { isAtLeast } from "../../catalog/version.js";
import { groupBy, maxBy, present, sum } from "../../core/collections.js";
import type { Change } from "../../core/finding.js";
import { count, number, size } from "../../core/format.js";
import type { Millis } from "../../core/units.js";
import type { PhasedStage } from "../../derive/run/model.js";
import type { AnalysedScan } from "../../derive/scans/model.js";
import { stagePointers, type Wording } from "../advice/hits.js";
import { propose } from "../remedies/job.js";
import { otherJob, proposeInWords } from "../remedies/sentences.js";
import { notGiven, type Observation, type Outcome, rulesOver } from "../rule.js";

export interface ReadFacts {
  scans: readonly AnalysedScan[];
  version: string | null;
}

export const defineRule = rulesOver<ReadFacts>();

/** The id of the rule that answers when no other rule explains a slow read. Each of the other rules covers it. */
export const NO_CAUSE = "slow-read-unexplained";

export interface ScanHit {
  analysed: AnalysedScan;
  gainMs: Millis;
  /** Scans of one table with different causes get a finding each. */
  cause?: string;
  /** The stages to point at, where they are not those of the scan. */
  stages?: PhasedStage[];
}

/**
 * Makes one finding for each table and cause, which describes its worst scan. If there is no finding and the rule was
 * `blind` to some scan, the rule has not passed.
 */
export function findingPerTable<Hit extends ScanHit>(
  hits: Hit[],
  tell: (worst: Hit) => Wording,
  isBlind = false,
): Outcome {
  if (hits.length === 0 && isBlind) return notGiven("needs the table that the query read, as it stood then");
  return Array.from(
    groupBy(hits, ({ analysed, cause }) => `${analysed.scan.table} ${cause}`).values(),
    (own): Observation => {
      const worst = maxBy(own, ({ gainMs }) => gainMs) as Hit;
      const { title, ...wording } = tell(worst);
      const table = worst.analysed.table?.properties.name ?? worst.analysed.scan.table;
      return {
        severity: "warning",
        ...(table && { table }),
        title: own.length > 1 ? `${title} So too in ${count(own.length - 1, "more scan")}.` : title,
        ...wording,
        evidence: stagePointers(own.flatMap(({ analysed, stages }) => stages ?? analysed.stages)),
        gainMs: Math.round(sum(own, ({ gainMs }) => gainMs)),
      };
    },
  );
}

export const tableName = ({ scan }: AnalysedScan): string => scan.table ?? "a Hudi table";

/** `all 8 files (28 MiB) in all 4 partitions`. */
export function whatWasRead({ scan: { read, inTable }, partitionColumns }: AnalysedScan): string {
  const all = (value: number, whole: number | null | undefined, unit: string): string =>
    `${value > 1 && value === whole ? "all " : ""}${count(value, unit)}`;
  return [
    read.files === null ? "its files" : all(read.files, inTable?.files, "file"),
    read.bytes !== null && `(${size(read.bytes)})`,
    read.partitions !== null &&
      partitionColumns?.length &&
      `in ${all(read.partitions, inTable?.partitions, "partition")}`,
  ]
    .filter(present)
    .join(" ");
}

/** `25 rows of 3,000`. The total is left out where Parquet's own filters hid rows from Spark's count. */
export function whatWasKept({ scan: { keptRows, read, inTable } }: AnalysedScan): string {
  const isWhole = read.files === inTable?.files && (inTable?.rows ?? 0) > 1.5 * (read.rows ?? 0);
  const total = isWhole
    ? ` of about ${number(inTable?.rows ?? 0)}`
    : read.rows === keptRows
      ? ""
      : ` of ${number(read.rows ?? 0)}`;
  return count(keptRows ?? 0, "row") + total;
}

export const SKIPPING = "hoodie.enable.data.skipping";
export const METADATA = "hoodie.metadata.enable";

/** A setting of the table's writer, of which a reader's log shows nothing. */
export const writerChange = (version: string | null, key: string, value: string | number | boolean): Change =>
  propose({ settings: [], version, engine: "spark" }, key, value);

/** The reader's switches that an index needs and that are not seen to be on. Before Hudi 1.0 both are off by default. */
export function switchesOff({ settings }: AnalysedScan, version: string | null): string[] {
  return [SKIPPING, METADATA].filter((key) => !(booleanOf(settings, key) ?? isAtLeast(version, "1.0.0")));
}

/** The settings that turn data skipping on. If none is seen to be off, it is off in an option that logs omit. */
export function turnSkippingOn(analysed: AnalysedScan, version: string | null): Change[] {
  const off = switchesOff(analysed, version);
  if (off.length === 0) return [writerChange(version, SKIPPING, true)];
  return off.map((key) => propose({ settings: analysed.settings, version, engine: "spark" }, key, true));
}

/** For a change to the writer that does nothing until the reader makes use of it. */
export function readerSentence(analysed: AnalysedScan, version: string | null): string {
  const off = analysed.consulted.columns.length > 0 ? [] : switchesOff(analysed, version);
  const values = Object.fromEntries(off.map((key) => [key, "true"]));
  return off.length > 0
    ? proposeInWords(otherJob(version), values, (settings) => ` Then set ${settings} in the reader.`)
    : "";
}
