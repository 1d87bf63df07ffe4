// How much history the cleaner and the archiver are meant to keep, by the rules of Hudi's CleanerUtils and ArchivalUtils.
import { count } from "../../core/format.js";
import { HOUR } from "../../core/units.js";
import type { Assumed } from "../../derive/table/writer.js";
import type { Instant } from "../../readers/hudi/table.js";
import type { HealthContext } from "./check.js";

const AMOUNT_KEYS: Record<string, string> = {
  KEEP_LATEST_COMMITS: "hoodie.clean.commits.retained",
  KEEP_LATEST_BY_HOURS: "hoodie.clean.hours.retained",
  KEEP_LATEST_FILE_VERSIONS: "hoodie.clean.fileversions.retained",
};

export interface Retention extends Assumed<number> {
  unit: "commit" | "hour" | "file version";
}

export async function retentionOf(context: HealthContext): Promise<Retention> {
  const configured = context.log.choice("hoodie.clean.policy", Object.keys(AMOUNT_KEYS));
  const used = (await context.lastClean())?.result?.policy ?? "";
  const policy = !configured.known && used in AMOUNT_KEYS ? used : configured.value;
  const amount = context.log.number(AMOUNT_KEYS[policy] as string);
  if (policy === "KEEP_LATEST_BY_HOURS") return { ...amount, unit: "hour" };
  if (policy === "KEEP_LATEST_FILE_VERSIONS") return { ...amount, unit: "file version" };
  const shown = amount.known ? null : await retainedByLastClean(context);
  if (shown === null) return { ...amount, unit: "commit" };
  context.log.derive({ "commits.retained.by.last.clean": shown });
  return { ...amount, value: shown, known: true, unit: "commit" };
}

export const inWords = ({ value, unit, known }: Retention): string =>
  `the ${count(value, unit)} that the cleaner retains${known ? "" : " by default"}`;

/** `null` once archival has taken some of the commits that it retained. */
async function retainedByLastClean(context: HealthContext): Promise<number | null> {
  const clean = await context.lastClean();
  const earliest = clean?.result?.earliestRetained;
  if (!clean || !earliest || earliest < (context.writes[0]?.time ?? "")) return null;
  return Math.max(1, context.writesFrom(earliest) - context.writesFrom(clean.instant.time));
}

/** The oldest write that a clean after the last of these would retain. Keeping file versions sets no such point. */
export function earliestRetained(writes: readonly Instant[], { unit, value }: Retention): Instant | undefined {
  if (unit === "commit") return writes[Math.max(0, writes.length - value)];
  if (unit === "file version") return undefined;
  const from = (writes.at(-1)?.start ?? 0) - value * HOUR;
  return writes.find(({ start }) => start !== null && start >= from);
}

/** The number of writes past which archival starts. Hudi raises it when the cleaner retains more than archival would leave. */
export async function mostWritesKept(context: HealthContext): Promise<Assumed<number>> {
  const [least, most] = [context.log.number("hoodie.keep.min.commits"), context.log.number("hoodie.keep.max.commits")];
  const retention = await retentionOf(context);
  const earliest = earliestRetained(context.writes, retention);
  const needed = earliest ? context.writesFrom(earliest.time) + 1 : 0;
  // A maximum that is given alone, and is under the default minimum, comes with a minimum that we were not shown.
  const raise = Math.max(0, needed - Math.min(least.value, most.value));
  if (raise > 0) {
    context.log.derive({ "keep.max.commits.raised.for.cleaner": most.value + raise });
    context.log.note(
      `Hudi raises archival's limit from ${most.value} to ${most.value + raise}, to fit ${inWords(retention)}.`,
    );
  }
  return { ...most, value: most.value + raise };
}
