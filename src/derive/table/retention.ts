// How much history the cleaner is meant to keep, by the rules of Hudi's CleanerUtils.
import { count } from "../../core/format.js";
import { HOUR } from "../../core/units.js";
import type { Instant } from "../../readers/hudi/table.js";
import type { ActiveTimeline } from "./timeline.js";
import type { Assumed, SettingsReader } from "./writer.js";

export const RETENTION_KEYS = {
  commit: "hoodie.clean.commits.retained",
  hour: "hoodie.clean.hours.retained",
  "file version": "hoodie.clean.fileversions.retained",
};

const UNIT_OF_POLICY: Record<string, Retention["unit"]> = {
  KEEP_LATEST_COMMITS: "commit",
  KEEP_LATEST_BY_HOURS: "hour",
  KEEP_LATEST_FILE_VERSIONS: "file version",
};

export interface Retention extends Assumed<number> {
  unit: "commit" | "hour" | "file version";
  /** Set when no setting gave the value, and the last clean showed it. */
  isFromLastClean?: true;
}

export async function readRetention(timeline: ActiveTimeline, settings: SettingsReader): Promise<Retention> {
  const configured = settings.choice("hoodie.clean.policy", Object.keys(UNIT_OF_POLICY));
  const used = (await timeline.lastClean())?.result?.policy ?? "";
  const policy = !configured.known && used in UNIT_OF_POLICY ? used : configured.value;
  const unit = UNIT_OF_POLICY[policy] ?? "commit";
  const amount = settings.number(RETENTION_KEYS[unit]);
  if (unit !== "commit") return { ...amount, unit };
  const shown = amount.known ? null : await retainedByLastClean(timeline);
  if (shown === null) return { ...amount, unit: "commit" };
  return { ...amount, value: shown, known: true, unit: "commit", isFromLastClean: true };
}

export const describeRetention = ({ value, unit, known }: Retention): string =>
  `the ${count(value, unit)} that the cleaner retains${known ? "" : " by default"}`;

/** Counts the commits that the last clean retained. Returns `null` once some of them have been archived. */
async function retainedByLastClean(timeline: ActiveTimeline): Promise<number | null> {
  const clean = await timeline.lastClean();
  const earliest = clean?.result?.earliestRetained;
  if (!clean || !earliest || earliest < (timeline.writes[0]?.time ?? "")) return null;
  return Math.max(1, timeline.writesFrom(earliest) - timeline.writesFrom(clean.instant.time));
}

/** The oldest write that a clean after the last of these would retain. Keeping file versions sets no such point. */
export function earliestRetained(writes: readonly Instant[], { unit, value }: Retention): Instant | undefined {
  if (unit === "commit") return writes[Math.max(0, writes.length - value)];
  if (unit === "file version") return undefined;
  const from = (writes.at(-1)?.start ?? 0) - value * HOUR;
  return writes.find(({ start }) => start !== null && start >= from);
}
