import { count, number } from "../../../core/format.js";
import { recordsPerFile } from "../../../derive/table/history.js";
import { notApplicable } from "../../rule.js";
import { countInputRecords, defineRule, findTableHistory, stagesIn, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";
import { INDEX_TYPE, indexLike, LASTING_INDEXES } from "./indexes.js";

export default defineRule({
  id: "bloom-on-random-keys",
  about: "a bloom index whose key ranges rule out no file",
  thresholds: {
    filesPerKey: { value: 3, why: "An ordered key falls in the range of one file, or of two where batches overlap." },
  },
  check(facts, limits) {
    const writes = facts.writes.filter(({ index }) => index === "bloom");
    if (writes.length === 0) return notApplicable("no write used a bloom index");
    const hits = writes.flatMap((write) => {
      const stages = stagesIn(write, "index-lookup");
      // The index shuffles one record for each pair of a key and a file whose range holds it.
      const pairs = Math.max(0, ...stages.map(({ stage }) => stage.metrics.shuffleWriteRecords));
      const records = countInputRecords(write);
      if (!records || pairs / records < limits.filesPerKey) return [];
      return { write, pairs, records, stages, gainMs: totalWallMs(stages) };
    });
    return mergeIntoOneFinding(hits, "write", ({ write, pairs, records }) => {
      const tuning = tuningFor(facts, write);
      const simple = indexLike(tuning, "SIMPLE");
      const partitions = simple.startsWith("GLOBAL") ? 1 : (write.written?.partitions ?? 1);
      const perFile = recordsPerFile(findTableHistory(facts, write));
      const title = `The bloom index of ${writeName(write)} compared each of ${count(records, "key")} with ${count(Math.round(pairs / records), "file")}.`;
      const detail = `The key ranges of the files overlap, as those of random keys do, so ${number(pairs)} pairs were shuffled and probed.`;
      if (perFile === null) {
        return {
          title,
          detail,
          action: `Give the table too, which shows whether the simple index would do less. ${LASTING_INDEXES}`,
        };
      }
      // The simple index reads each file's keys once, where this one probes each file with the batch's.
      if (records / partitions < perFile) return { title, detail, action: LASTING_INDEXES };
      return {
        title,
        detail,
        // Proof: bloom-to-simple, global-bloom-to-global-simple
        action: "Use the simple index: for a batch this large, one join with the stored keys is less work.",
        changes: [tuning.change(INDEX_TYPE, simple)],
        risk: "Slower for a small batch. It needs no change to the table, and can be undone.",
      };
    });
  },
});
