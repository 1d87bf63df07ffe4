import { count, size } from "../../../core/format.js";
import { MIB } from "../../../core/units.js";
import { defineRule, stagesIn, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";
import { SORT_MODE } from "../spark/parallelism.js";

export default defineRule({
  id: "many-small-files",
  about: "a write that makes many small files in each partition",
  needs: ["tables"],
  thresholds: {
    files: { value: 100, why: "Fewer cost little to write or to read." },
    filesPerPartition: { value: 4, why: "Fewer leave little to merge: the partitioning then decides the count." },
    meanMib: { value: 12, why: "A tenth of Hudi's default file size." },
  },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const { written } = write;
      if (!written || written.files < limits.files || written.inserted <= written.updated + written.deleted) return [];
      const { files, partitions, bytes } = written;
      if (files / partitions < limits.filesPerPartition || bytes / files > limits.meanMib * MIB) return [];
      // Each file is also committed, and entered in the metadata table, partly on the driver.
      const perFileMs = write.time.driverMs + totalWallMs(stagesIn(write, "write", "commit", "metadata-write"));
      return { write, written, stages: stagesIn(write, "write"), gainMs: perFileMs * (1 - partitions / files) };
    });
    return mergeIntoOneFinding(hits, "write", ({ write, written: { files, partitions, bytes } }) => {
      const title = `In ${count(partitions, "partition")}, ${writeName(write)} made ${count(files, "file")} of ${size(bytes / files)} on average.`;
      const { change } = tuningFor(facts, write);
      if (write.type !== "bulk_insert") {
        const split = change("hoodie.copyonwrite.insert.auto.split", true);
        return {
          title,
          action:
            "Let Hudi size files by bytes, and see that `hoodie.parquet.max.file.size` and the number of buckets suit the data.",
          changes: split.current?.toLowerCase() === "false" ? [split] : [],
          risk: "Fewer tasks in the write.",
        };
      }
      const grouping = change(SORT_MODE, "PARTITION_PATH_REPARTITION");
      const unsorted = (grouping.current ?? "NONE").toUpperCase() === "NONE";
      return {
        title,
        detail: "A bulk insert does not size its files: each task writes one in every partition that it meets.",
        action: unsorted && partitions > 1 ? "Send the records of each partition to one task." : "Use fewer tasks.",
        changes: [
          unsorted && partitions > 1
            ? grouping
            : change("hoodie.bulkinsert.shuffle.parallelism", Math.ceil(bytes / limits.meanMib / MIB)),
        ],
        risk: "A very large partition falls to one task. `GLOBAL_SORT` avoids that, and reads the input twice.",
      };
    });
  },
});
