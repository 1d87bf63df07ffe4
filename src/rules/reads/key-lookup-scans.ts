import { isAtLeast } from "../../catalog/version.js";
import { filterMap } from "../../core/collections.js";
import { codeSeries, count } from "../../core/format.js";
import type { AnalysedScan } from "../../derive/scans/model.js";
import {
  dataComparisons,
  gainWithFiles,
  hasIndex,
  KEY_COLUMN,
  keyLookup,
  RECORD_INDEX,
  readsCurrentFiles,
} from "../../derive/scans/skipping.js";
import type { Wording } from "../advice/hits.js";
import { otherJob, reviewInWords } from "../remedies/sentences.js";
import {
  defineRule,
  findingPerTable,
  readerSentence,
  switchesOff,
  tableName,
  turnSkippingOn,
  whatWasRead,
} from "./facts.js";

export default defineRule({
  id: "key-lookup-scans",
  about: "a query for a few record keys that reads far more files than can hold them",
  thresholds: {
    filesPerKey: { value: 4, why: "A key is in one file. An index takes as long to ask as a few files take to read." },
  },
  check({ scans, version }, limits) {
    const current = scans.filter(readsCurrentFiles);
    const isWide = ({ scan }: AnalysedScan, keys: number): boolean =>
      (scan.read.files ?? 0) >= limits.filesPerKey * keys;
    const hits = filterMap(current, (analysed) => {
      const lookup = keyLookup(analysed);
      return lookup && isWide(analysed, lookup.keys)
        ? { analysed, ...lookup, gainMs: gainWithFiles(analysed, lookup.keys) }
        : null;
    });
    const mayBeLookup = (each: AnalysedScan): boolean =>
      !each.table && dataComparisons(each).some(({ test, values }) => test === "=" && isWide(each, values.length));
    return findingPerTable(
      hits,
      ({ analysed, columns, keys }) => {
        const { because, ...remedy } = remedyFor(analysed, columns, version);
        return {
          title: `A lookup of ${count(keys, "record key")} by ${codeSeries(columns)} in ${tableName(analysed)} read ${whatWasRead(analysed)}, because ${because}.`,
          detail: `The record index maps each key to its file, so with it the query reads at most ${count(keys, "file")}.`,
          ...remedy,
        };
      },
      current.some(mayBeLookup),
    );
  },
});

function remedyFor(
  analysed: AnalysedScan,
  columns: string[],
  version: string | null,
): Omit<Wording, "title"> & { because: string } {
  const byKeyColumn = `Filter by \`${KEY_COLUMN}\`, as in \`${columns.map((name) => `${name}:VALUE`).join(",")}\`, since before Hudi 1.0 the index serves no filter on several key fields.`;
  const needsKeyColumn = columns.length > 1 && isAtLeast(version, "1.0.0") !== true;
  if (!hasIndex(analysed, RECORD_INDEX)) {
    // An index is hard to undo, so it is described and not proposed as a setting to paste.
    const index = reviewInWords(
      otherJob(version),
      { "hoodie.metadata.record.index.enable": "true" },
      (setting) => `Consider a record index, which the table's writer builds with ${setting} (Hudi 0.14 or later).`,
    );
    return {
      because: analysed.table ? "the table has no record index" : "no record index served it",
      action: `${index.action || "A record index needs Hudi 0.14 or later."}${readerSentence({ ...analysed, consulted: { columns: [], empty: [], files: null } }, version)}${needsKeyColumn ? ` ${byKeyColumn}` : ""}`,
      // Proof: record-index-off
      precondition:
        "Each key must be in only one partition, or the write that builds the index fails, and a key that spreads later has rows that a lookup misses. `hudi-rca table duplicates` counts the keys that are in several.",
      risk: "Every write also updates the index.",
    };
  }
  if (needsKeyColumn)
    return {
      because: "its filter does not reach the record index",
      action: byKeyColumn + readerSentence(analysed, version),
    };
  const off = switchesOff(analysed, version);
  return {
    because: "the reader did not use the table's record index",
    action: `Turn data skipping on in the reader, which the index needs.${off.length === 0 ? " The log does not show a reader's options, so look for it there." : ""}`,
    changes: turnSkippingOn(analysed, version),
  };
}
