import { filterMap } from "../../core/collections.js";
import { codeSeries, count, number, size } from "../../core/format.js";
import { MIB } from "../../core/units.js";
import { readsCurrentFiles } from "../../derive/scans/skipping.js";
import { DEFAULT_FILE_SIZE } from "../../derive/table/storage/usage.js";
import { defineRule, findingPerTable, tableName, writerChange } from "./facts.js";

export default defineRule({
  id: "small-files-read",
  about: "a query that opens many small files",
  covers: ["mergeable-files"],
  thresholds: {
    files: { value: 50, why: "Fewer files open within a second or two, even on an object store." },
    mib: {
      value: 16,
      why: "The mean size of a file. Spark counts opening one as reading 4 MiB, which is a fifth of the cost here.",
    },
    filesPerPartition: {
      value: 2,
      why: "Clustering merges files only within a partition, and with fewer it cannot halve them.",
    },
  },
  check({ scans, version }, limits) {
    const hits = filterMap(scans.filter(readsCurrentFiles), (analysed) => {
      const { read, readMs } = analysed.scan;
      const { files, bytes } = read;
      if (files === null || bytes === null || files < limits.files || bytes / files >= limits.mib * MIB) return null;
      const isMergeable = read.partitions === null || files >= limits.filesPerPartition * read.partitions;
      const needed = Math.max(Math.ceil(bytes / DEFAULT_FILE_SIZE), isMergeable ? (read.partitions ?? 1) : 1);
      return { analysed, files, bytes, needed, isMergeable, gainMs: readMs * (1 - needed / files) };
    });
    const isBlind = scans.some(({ scan: { read } }) => read.bytes === null && (read.files ?? Infinity) >= limits.files);
    return findingPerTable(
      hits,
      ({ analysed, files, bytes, needed, isMergeable }) => {
        const { partitions } = analysed.scan.read;
        const where = partitions === null ? "" : ` in ${count(partitions, "partition")}`;
        const title = `A query of ${tableName(analysed)} opened ${number(files)} small files${where}, of ${size(bytes / files)} on average.`;
        const detail = `The same bytes would fit in ${count(needed, "file")}${partitions === null ? ", or one for each partition" : ""}.`;
        if (!isMergeable) {
          const by = analysed.partitionColumns?.length ? ` than by ${codeSeries(analysed.partitionColumns)}` : "";
          return {
            title,
            detail: `${detail} Clustering cannot merge them, because each partition holds so little.`,
            action: `Read fewer partitions, or consider partitioning more coarsely${by}, which takes a rewrite into a new table.`,
          };
        }
        return {
          title,
          detail,
          action:
            "Merge them with clustering, in the table's writer. `hudi-rca phases` on that writer's log shows why it makes small files.",
          changes: [writerChange(version, "hoodie.clustering.inline", true)],
          risk: "The writes that cluster take longer. A table with a simple bucket index cannot be clustered.",
        };
      },
      isBlind,
    );
  },
});
