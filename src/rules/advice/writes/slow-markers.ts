import { duration, percent } from "../../../core/format.js";
import { lengthOf } from "../../../derive/run/model.js";
import { defineRule, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";

export default defineRule({
  id: "slow-markers",
  about: "a commit that waits for its markers to be listed and deleted",
  thresholds: {
    share: { value: 0.1, why: "Of a write's time: about three times the most that markers usually take." },
  },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const stages = write.stages.filter(({ call }) => call.step?.endsWith("-markers"));
      const gainMs = totalWallMs(stages);
      const share = gainMs / lengthOf(write);
      return gainMs > 0 && share >= limits.share ? { write, share, stages, gainMs } : [];
    });
    return mergeIntoOneFinding(hits, "write", ({ write, share, gainMs }) => {
      const title = `Markers took ${duration(gainMs)} of ${writeName(write)} (${percent(share)}).`;
      const batched = tuningFor(facts, write).change("hoodie.write.markers.type", "TIMELINE_SERVER_BASED");
      if (batched.current?.toUpperCase() !== "DIRECT") {
        return {
          title,
          action: "Look for retried write tasks, whose files the commit has to delete, and for throttled storage.",
        };
      }
      return {
        title,
        detail: "A direct marker is a file of its own for every data file.",
        action: "Let the timeline server keep them in a few files.",
        changes: [batched],
        risk: "It needs the embedded timeline server, and Hudi does not use it on HDFS.",
      };
    });
  },
});
