import { filterMap, maxBy, sum } from "../../core/collections.js";
import { count, number, shellWord, size } from "../../core/format.js";
import type { AnalysedScan } from "../../derive/scans/model.js";
import { notApplicable } from "../rule.js";
import { defineRule, findingPerTable, tableName, writerChange } from "./facts.js";

const mayMerge = ({ scan, table, isBatched }: AnalysedScan): boolean =>
  scan.kind === "snapshot" && (table ? table.properties.type === "MERGE_ON_READ" : !isBatched);

export default defineRule({
  id: "merged-logs",
  about: "a snapshot query that merges many log files into each file slice",
  covers: ["never-compacted", "log-backlog"],
  thresholds: {
    logsPerSlice: {
      value: 5,
      why: "Hudi's default compacts after 5 delta commits, so a slice has no more logs than that.",
    },
  },
  check({ scans, version }, limits) {
    const merging = scans.filter(mayMerge);
    if (merging.length === 0) return notApplicable("no query merges log files");
    const hits = filterMap(merging, (analysed) => {
      const { selected, table, scan } = analysed;
      // Where the log does not show which slices were read, they are taken to be like the others.
      const all = (selected ?? table?.partitions ?? []).flatMap(({ slices }) => slices);
      const logged = all.filter(({ logFiles }) => logFiles > 0);
      const logFiles = sum(logged, (slice) => slice.logFiles);
      if (!table || !(logFiles / logged.length > limits.logsPerSlice) || logFiles < all.length) return null;
      // The base files alone are read in batches of columns, which takes next to none of the time of a merge.
      const gainMs = scan.readMs;
      return { analysed, location: table.location, logged, logFiles, isExact: all.length === scan.read.files, gainMs };
    });
    return findingPerTable(
      hits,
      ({ analysed, location, logged, logFiles, isExact }) => {
        const most = maxBy(logged, (slice) => slice.logFiles)?.logFiles ?? 0;
        const each = `${most * logged.length === logFiles ? "" : "about "}${count(Math.round(logFiles / logged.length), "log file")}`;
        const merged = isExact
          ? `merged ${each} into each of ${count(logged.length, "file slice")}`
          : `read file slices that have ${each} each to merge`;
        return {
          title: `A snapshot query of ${tableName(analysed)} ${merged}, because they have not been compacted.`,
          detail: `The ${number(logFiles)} log files hold ${size(sum(logged, ({ logBytes }) => logBytes))}, beside ${size(sum(logged, ({ baseBytes }) => baseBytes))} in their base files. One task merges a whole slice, so more tasks or cores do not shorten it.`,
          action: `Compact the table, in its writer unless another job is meant to. If compaction is already on, \`hudi-rca table health ${shellWord(location)}\` shows what holds it up.`,
          changes: [writerChange(version, "hoodie.compact.inline", true)],
          risk: "The writes that compact take longer, and the first has the whole backlog.",
        };
      },
      merging.some(({ table }) => !table),
    );
  },
});
