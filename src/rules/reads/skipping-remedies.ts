// For each thing that keeps column statistics from ruling out files: how to say it, and what to change.

import { findSetting } from "../../catalog/config.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { codeSeries, count } from "../../core/format.js";
import { readsByTable } from "../../derive/scans/by-table.js";
import type { AnalysedScan } from "../../derive/scans/model.js";
import { COLUMN_STATS, hasIndex, hasStatistics } from "../../derive/scans/skipping.js";
import type { Wording } from "../advice/hits.js";
import { otherJob, reviewInWords } from "../remedies/sentences.js";
import { METADATA, type ReadFacts, readerSentence, switchesOff, turnSkippingOn, writerChange } from "./facts.js";

const ENABLE = "hoodie.metadata.index.column.stats.enable";
const COLUMN_LIST = "hoodie.metadata.index.column.stats.column.list";

/** What keeps statistics from ruling files out. */
export interface Obstacle {
  cause: "not-consulted" | "no-index" | "function" | "off" | "column-lacking" | "files-lacking" | "layout";
  columns: string[];
}

type Remedy = (
  analysed: AnalysedScan,
  columns: string[],
  facts: ReadFacts,
) => Omit<Wording, "title"> & { because: string };

const STATISTICS_RISK =
  "Every write also updates the statistics. They rule out only files whose range of values misses the filter, so the table may need sorting too.";

/**
 * How to get statistics for the files that are already written. Up to 0.15, statistics that are added to an existing
 * metadata table look for those files under a wrong path, log an error and go without.
 */
function rebuilding(version: string | null): Pick<Wording, "action" | "loss" | "precondition"> {
  const [key, lead] = isAtLeast(version, "1.0.0")
    ? [ENABLE, "To cover the files that are already written,"]
    : [
        METADATA,
        "Before Hudi 1.0 the files that are already written get statistics only when the whole metadata table is built anew:",
      ];
  const sentence = (setting: string): string => `${lead} make one write with ${setting}, and the next with \`true\`.`;
  return reviewInWords(otherJob(version), { [key]: "false" }, sentence);
}

export const REMEDIES: Record<Obstacle["cause"], Remedy> = {
  "not-consulted": (analysed, columns, { version }) => ({
    because: `data skipping consulted no statistics of ${codeSeries(columns)}`,
    action: `Run this again with the table, which shows whether it has those statistics or a better index.${readerSentence(analysed, version)}`,
  }),
  function: (_, columns) => ({
    because: `its filter puts a function around ${codeSeries(columns)}, for which data skipping cannot use statistics`,
    action: `Compare ${codeSeries(columns)} itself with a value or a range.`,
  }),
  "no-index"(analysed, columns, { version }) {
    const rebuild = hasIndex(analysed, "files") && !isAtLeast(version, "1.0.0") ? rebuilding(version) : null;
    return {
      ...rebuild,
      because: `the table keeps no column statistics with which data skipping could rule out files by ${codeSeries(columns)}`,
      action: `Have the table's writer keep statistics of ${codeSeries(columns)}.${rebuild ? ` ${rebuild.action}` : ""}${readerSentence(analysed, version)}`,
      changes: [
        !hasIndex(analysed, "files") && writerChange(version, METADATA, true),
        writerChange(version, ENABLE, true),
        writerChange(version, COLUMN_LIST, columns.join(",")),
      ].filter(present),
      risk: STATISTICS_RISK,
    };
  },
  off(analysed, columns, { version }) {
    const off = switchesOff(analysed, version);
    const isByDefault =
      isAtLeast(version, "1.0.0") === false && !off.some((key) => findSetting(analysed.settings, key));
    return {
      because: `data skipping was off, although the table has column statistics`,
      detail:
        off.length === 0
          ? "The log does not show a reader's options, so look for it there."
          : isByDefault
            ? "Before Hudi 1.0 it is off by default."
            : undefined,
      action: `Turn it on in the reader, so that the filter on ${codeSeries(columns)} can rule out files.${columns.some((column) => hasStatistics(analysed, column)) ? "" : " The table does not record which columns have statistics, and the log of that run will show it."}`,
      changes: turnSkippingOn(analysed, version),
      risk: "Each query first reads the statistics, which takes longer than a scan of a few small files.",
    };
  },
  "column-lacking"(analysed, columns, { version }) {
    const listed = analysed.table?.indexes.find(({ name }) => name === COLUMN_STATS)?.columns;
    const list = listed && [...listed.filter((name) => !name.startsWith("_hoodie_")), ...columns].join(",");
    return {
      ...rebuilding(version),
      because: `the column statistics that data skipping uses lack ${codeSeries(columns)}`,
      action: `Add ${codeSeries(columns)} to the writer's list of columns. ${rebuilding(version).action}${readerSentence(analysed, version)}`,
      changes: [writerChange(version, COLUMN_LIST, list ?? `its present columns and ${columns.join(",")}`)],
      risk: STATISTICS_RISK,
    };
  },
  "files-lacking": ({ consulted }, columns, { version }) => ({
    because: `data skipping found statistics of ${codeSeries(columns)} for only ${count(consulted.files ?? 0, "file")}`,
    ...rebuilding(version),
  }),
  layout(analysed, columns, { scans, version }) {
    const [reads] = readsByTable(scans.filter(({ scan }) => scan.table === analysed.scan.table));
    const sortColumn = columns.find((name) => name === reads?.sortBy?.column) ?? (columns[0] as string);
    const served = reads?.filtered.filter(({ column, skippedIn }) => skippedIn && !columns.includes(column)) ?? [];
    const others =
      served.length > 0
        ? `Queries that now skip files by ${codeSeries(served.map(({ column }) => column))}`
        : "Queries that rely on the present order";
    return {
      because: `the values of ${codeSeries(columns)} are spread over the files, so that data skipping finds few to rule out by their statistics`,
      action: `Sort the table by \`${sortColumn}\` with clustering, in the table's writer. Each partition is sorted on its own, so it must stay several files large for any to be skipped.`,
      changes: [
        writerChange(version, "hoodie.clustering.inline", true),
        writerChange(version, "hoodie.clustering.plan.strategy.sort.columns", sortColumn),
      ],
      risk: `Clustering rewrites the files, and takes only those below \`hoodie.clustering.plan.strategy.small.file.limit\`. ${others} may read more.`,
    };
  },
};
