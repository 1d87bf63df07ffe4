import { isAtLeast } from "../../catalog/version.js";
import { filterMap, maxBy } from "../../core/collections.js";
import { duration, percent } from "../../core/format.js";
import { lengthOf } from "../../derive/run/model.js";
import { hasIndex } from "../../derive/scans/skipping.js";
import { defineRule, findingPerTable, METADATA, tableName, writerChange } from "./facts.js";

export default defineRule({
  id: "slow-listing",
  about: "a query that spends its time listing storage, where the metadata table could list the files",
  thresholds: {
    share: { value: 0.3, why: "Of the query's time. Below it, the listing is not why the query is slow." },
    folders: {
      value: 50,
      why: "Tasks in one stage of the listing, each for a folder or more. Fewer are listed as fast as a metadata table is read.",
    },
    seconds: { value: 10, why: "A listing that takes this long counts however few its folders are." },
  },
  check({ scans, version }, limits) {
    const hits = filterMap(scans, (analysed) => {
      const { listingStages: stages, scan } = analysed;
      const [first, last] = [stages[0], stages.at(-1)];
      if (!first || !last) return null;
      const gainMs = last.end - first.start;
      const folders = maxBy(stages, ({ stage }) => stage.numTasks)?.stage.numTasks ?? 0;
      const isLarge = folders >= limits.folders || gainMs >= limits.seconds * 1000;
      return isLarge && gainMs >= limits.share * lengthOf(scan) ? { analysed, stages, gainMs } : null;
    });
    return findingPerTable(hits, ({ analysed, gainMs }) => {
      const isBuilt = hasIndex(analysed, "files");
      const because = isBuilt
        ? "the reader did not use the table's metadata table"
        : analysed.table
          ? "the table has no metadata table"
          : "it used no metadata table";
      const isOnByDefault = isAtLeast(version, "1.0.0") === true;
      const inReader = isOnByDefault ? "" : " Before Hudi 1.0 a reader uses it only when it has the same setting.";
      return {
        title: `A query of ${tableName(analysed)} spent ${duration(gainMs)} (${percent(gainMs / lengthOf(analysed.scan))} of its time) listing storage, because ${because}.`,
        action: isBuilt
          ? `Have the reader list files from the metadata table.${isOnByDefault ? " That is the default, so look for where it is turned off." : ""}`
          : `Have the table's writer keep the list of files in the metadata table.${inReader}`,
        changes: [writerChange(version, METADATA, true)],
        ...(!isBuilt && {
          risk: "The next write lists the whole table once. Every writer needs the same setting, and concurrent ones a lock provider.",
        }),
      };
    });
  },
});
