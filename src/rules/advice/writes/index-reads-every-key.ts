import { sum } from "../../../core/collections.js";
import { count, number } from "../../../core/format.js";
import { recordsPerFile } from "../../../derive/table/history.js";
import { countInputRecords, defineRule, findTableHistory, stagesIn, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";
import { INDEX_TYPE, indexLike, LASTING_INDEXES } from "./indexes.js";

export default defineRule({
  id: "index-reads-every-key",
  about: "a simple index that reads far more stored keys than the write has records",
  thresholds: {
    keysPerRecord: {
      value: 20,
      why: "Stored keys read for each record. Below it, one join is about as cheap as any index.",
    },
    filesPerPartition: {
      value: 1000,
      why: "Assumed without the table. It is high, so a bloom index is proposed only where it is sure to do less.",
    },
  },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const stages = stagesIn(write, "index-lookup", "workload-profile");
      const reading = stages.filter(({ call }) => call.step === "read-stored-keys");
      const keys = sum(reading, ({ stage }) => stage.metrics.shuffleWriteRecords);
      const records = countInputRecords(write);
      if (!records || keys === 0 || keys / records < limits.keysPerRecord) return [];
      // The join with the stored keys runs in the stage that profiles the workload.
      return { write, keys, records, stages, gainMs: totalWallMs(stages) };
    });
    return mergeIntoOneFinding(hits, "write", ({ write, keys, records }) => {
      const tuning = tuningFor(facts, write);
      const bloom = indexLike(tuning, "BLOOM");
      const partitions = bloom.startsWith("GLOBAL") ? 1 : (write.written?.partitions ?? 1);
      const perFile = recordsPerFile(findTableHistory(facts, write));
      const filesPerKey = perFile ? keys / perFile / partitions : limits.filesPerPartition;
      const title = `To place ${count(records, "record")}, ${writeName(write)} read ${number(keys)} stored keys.`;
      const detail =
        "The simple index reads every key of each partition that a write touches, so it slows as the table grows.";
      // At worst, on random keys, a bloom index compares each record with every file of its partition.
      if (records * filesPerKey > keys / 2) return { title, detail, action: LASTING_INDEXES };
      return {
        title,
        detail,
        // Proof: simple-to-bloom
        action: "Use the bloom index: it reads file footers, and keys only from files that may match.",
        changes: [tuning.change(INDEX_TYPE, bloom)],
        risk: "Slower for a large batch of random keys. It needs no change to the table, and can be undone.",
      };
    });
  },
});
