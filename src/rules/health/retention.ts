// How much history the cleaner and the archiver keep, as a health check reads and records it.
import { describeRetention, earliestRetained, type Retention, readRetention } from "../../derive/table/retention.js";
import type { Assumed } from "../../derive/table/writer.js";
import type { HealthContext } from "./check.js";

export async function readAndLogRetention(context: HealthContext): Promise<Retention> {
  const retention = await readRetention(context, context.log);
  if (retention.isFromLastClean) context.log.derive({ "commits.retained.by.last.clean": retention.value });
  return retention;
}

/** The number of writes past which archival starts. Hudi raises it when the cleaner retains more than archival would leave. */
export async function mostWritesKept(context: HealthContext): Promise<Assumed<number>> {
  const [least, most] = [context.log.number("hoodie.keep.min.commits"), context.log.number("hoodie.keep.max.commits")];
  const retention = await readAndLogRetention(context);
  const earliest = earliestRetained(context.writes, retention);
  const needed = earliest ? context.writesFrom(earliest.time) + 1 : 0;
  // A maximum that is given alone, and is under the default minimum, comes with a minimum that we were not shown.
  const raise = Math.max(0, needed - Math.min(least.value, most.value));
  if (raise > 0) {
    context.log.derive({ "keep.max.commits.raised.for.cleaner": most.value + raise });
    context.log.note(
      `Hudi raises archival's limit from ${most.value} to ${most.value + raise}, to fit ${describeRetention(retention)}.`,
    );
  }
  return { ...most, value: most.value + raise };
}
