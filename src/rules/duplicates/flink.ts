// Why a Flink job stored a key twice. Flink has indexes of its own, so the causes and the remedies differ from Spark's.
import { numberOf } from "../../catalog/config.js";
import { duration } from "../../core/format.js";
import { DAY } from "../../core/units.js";
import { bucketNumber } from "../../derive/keys/writes.js";
import { BOOTSTRAP, GLOBAL_INDEX, hasBucketIndex, STATE_TTL } from "../flink/writer.js";
import type { Case } from "./cause.js";

const LOADING_TAKES_TIME = "The first checkpoint waits until every key has been read, so it may need a longer timeout.";

/** The state index did not find a stored key. */
export function keysMissedByFlink({ job, setting }: Case) {
  const days = numberOf(job.settings, STATE_TTL) ?? 0;
  // Proof: flink-load-index
  const loadIndex = "start the job once with the index loaded from the table";
  if (days > 0) {
    return {
      detail: `Flink keeps its index in its state, and \`${STATE_TTL}\` makes it forget a key ${duration(days * DAY)} after its last write.`,
      action: `Keep keys for ever, and ${loadIndex}.`,
      changes: [setting(STATE_TTL, "0"), setting(BOOTSTRAP, true)],
      risk: `The state then grows with the number of keys. ${LOADING_TAKES_TIME}`,
    };
  }
  return {
    detail:
      "Flink keeps its index in its state, which does not have the keys from before a start with no checkpoint or savepoint, " +
      `those that another job wrote, or those older than \`${STATE_TTL}\`.`,
    action: `To stop new copies, ${loadIndex}, and from then on restart it from a checkpoint or savepoint.`,
    changes: [setting(BOOTSTRAP, true)],
    risk: LOADING_TAKES_TIME,
  };
}

/** What makes a Flink job move a row whose partition value changes. */
export function followRowsOnFlink({ job, first, hasRows, setting }: Case) {
  const otherwise = "If keys need only be unique within a partition, nothing is wrong.";
  if (hasBucketIndex(job) || (hasRows && bucketNumber(first.later) !== null)) {
    return {
      action:
        "The bucket index cannot follow a row to another partition. Write a new table, either partitioned by a field that never changes " +
        `or with Flink's state index, which is global by default. ${otherwise}`,
    };
  }
  return {
    // Proof: flink-global-index
    action: `If a key should have one row in the whole table, upsert with the global state index, and start the job once with it loaded from the table. ${otherwise}`,
    changes: [setting(GLOBAL_INDEX, true), setting(BOOTSTRAP, true)],
    risk: LOADING_TAKES_TIME,
  };
}
