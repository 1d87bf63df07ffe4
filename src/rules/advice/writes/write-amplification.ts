import { count, number, size } from "../../../core/format.js";
import { defineRule, findTableHistory, stagesIn, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";

export default defineRule({
  id: "write-amplification",
  about: "whole files rewritten to change or add a few records",
  needs: ["tables"],
  thresholds: {
    ratio: {
      value: 20,
      why: "Records written for each that changed. Below it, logs and their compaction cost about as much.",
    },
  },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const { written } = write;
      if (!written?.amplification || written.amplification < limits.ratio) return [];
      const stages = stagesIn(write, "write");
      return { write, written, stages, gainMs: totalWallMs(stages) * (1 - 1 / written.amplification) };
    });
    return mergeIntoOneFinding(hits, "write", ({ write, written }) => {
      const changed = written.inserted + written.updated + written.deleted;
      const title = `To change ${count(changed, "record")}, ${writeName(write)} wrote ${number(written.records)} (${size(written.bytes)}).`;
      if (written.inserted < changed && findTableHistory(facts, write)?.properties.type !== "MERGE_ON_READ") {
        return {
          title,
          detail: "Copy-on-Write rewrites every file that holds a changed record.",
          action:
            "Write larger batches less often. Merge-on-Read would append only the changes, but is a lasting choice.",
          risk: "Merge-on-Read needs compaction, and queries pay for the merge until it runs.",
        };
      }
      return {
        title,
        detail: "Hudi adds new records to small files by rewriting those files.",
        action: "Write new records to new files, and let clustering merge them.",
        changes: [tuningFor(facts, write).change("hoodie.parquet.small.file.limit", 0)],
        risk: "Without clustering, small files pile up and slow every query.",
      };
    });
  },
});
