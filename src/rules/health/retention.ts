// How much history the cleaner and the archiver are meant to keep, by the rules of Hudi's CleanerUtils and ArchivalUtils.
import { count } from "../../core/format.js";
import { HOUR } from "../../core/units.js";
import type { Instant } from "../../readers/hudi/table.js";
import type { Examination } from "./examination.js";
import type { Assumed, Sheet } from "./sheet.js";

const AMOUNT_KEYS: Record<string, string> = {
  KEEP_LATEST_COMMITS: "hoodie.clean.commits.retained",
  KEEP_LATEST_BY_HOURS: "hoodie.clean.hours.retained",
  KEEP_LATEST_FILE_VERSIONS: "hoodie.clean.fileversions.retained",
};

export interface Retention extends Assumed<number> {
  unit: "commit" | "hour" | "file version";
}

export async function retentionOf(exam: Examination, sheet: Sheet): Promise<Retention> {
  const configured = sheet.choice("hoodie.clean.policy", Object.keys(AMOUNT_KEYS));
  const used = (await exam.lastClean())?.result?.policy ?? "";
  const policy = !configured.known && used in AMOUNT_KEYS ? used : configured.value;
  const amount = sheet.number(AMOUNT_KEYS[policy] as string);
  if (policy === "KEEP_LATEST_BY_HOURS") return { ...amount, unit: "hour" };
  if (policy === "KEEP_LATEST_FILE_VERSIONS") return { ...amount, unit: "file version" };
  const shown = amount.known ? null : await retainedByLastClean(exam);
  if (shown === null) return { ...amount, unit: "commit" };
  sheet.derive({ "commits.retained.by.last.clean": shown });
  return { ...amount, value: shown, known: true, unit: "commit" };
}

export const inWords = ({ value, unit, known }: Retention): string =>
  `the ${count(value, unit)} that the cleaner retains${known ? "" : " by default"}`;

/** `null` once archival has taken some of the commits that it retained. */
async function retainedByLastClean(exam: Examination): Promise<number | null> {
  const clean = await exam.lastClean();
  const earliest = clean?.result?.earliestRetained;
  if (!clean || !earliest || earliest < (exam.writes[0]?.time ?? "")) return null;
  return Math.max(1, exam.writesFrom(earliest) - exam.writesFrom(clean.instant.time));
}

/** The oldest write that a clean after the last of these would retain. Keeping file versions sets no such point. */
export function earliestRetained(writes: Instant[], { unit, value }: Retention): Instant | undefined {
  if (unit === "commit") return writes[Math.max(0, writes.length - value)];
  if (unit === "file version") return undefined;
  const from = (writes.at(-1)?.start ?? 0) - value * HOUR;
  return writes.find(({ start }) => start !== null && start >= from);
}

/** The number of writes past which archival starts. Hudi raises it when the cleaner retains more than archival would leave. */
export async function mostWritesKept(exam: Examination, sheet: Sheet): Promise<Assumed<number>> {
  const [least, most] = [sheet.number("hoodie.keep.min.commits"), sheet.number("hoodie.keep.max.commits")];
  const retention = await retentionOf(exam, sheet);
  const earliest = earliestRetained(exam.writes, retention);
  const needed = earliest ? exam.writesFrom(earliest.time) + 1 : 0;
  // A maximum that is given alone, and is under the default minimum, comes with a minimum that we were not shown.
  const raise = Math.max(0, needed - Math.min(least.value, most.value));
  if (raise > 0) {
    sheet.derive({ "keep.max.commits.raised.for.cleaner": most.value + raise });
    sheet.note(
      `Hudi raises archival's limit from ${most.value} to ${most.value + raise}, to fit ${inWords(retention)}.`,
    );
  }
  return { ...most, value: most.value + raise };
}
