import { booleanOf } from "../../../catalog/config.js";
import { duration } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { defineRule, findTableHistory, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";

const KEY = "hoodie.metadata.enable";
const LISTING_STEPS = ["list-base-files", "find-small-files", "find-replaced-files"];

export default defineRule({
  id: "listing-storage",
  about: "time spent listing storage, for lack of a metadata table",
  thresholds: { seconds: { value: 5, why: "For each write. To keep a metadata table costs about as much." } },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const stages = write.stages.filter(
        ({ call }) => call.phase === "listing" || LISTING_STEPS.includes(call.step ?? ""),
      );
      const gainMs = totalWallMs(stages);
      if (gainMs < limits.seconds * SECOND) return [];
      const built = findTableHistory(facts, write)?.properties.metadataPartitions.includes("files");
      return (booleanOf(tuningFor(facts, write).settings, KEY) ?? built) === false ? { write, stages, gainMs } : [];
    });
    return mergeIntoOneFinding(hits, "write", ({ write, gainMs }) => ({
      title: `Without a metadata table, ${writeName(write)} spent ${duration(gainMs)} in stages that list storage.`,
      action: "Keep the list of files in the metadata table.",
      changes: [tuningFor(facts, write).change(KEY, true)],
      risk: "The next write lists the whole table once. Every writer needs the same setting, and concurrent ones a lock provider.",
    }));
  },
});
