import { present } from "../../../core/collections.js";
import { count, series } from "../../../core/format.js";
import { MIB } from "../../../core/units.js";
import { newestWithinBudget } from "../../../derive/table/timeline.js";
import type { File } from "../../../io/entry.js";
import { type Instant, isCompleted, type Table } from "../../../readers/hudi/table.js";
import { defineCheck, healthy, lacking, unhealthy, unread } from "../check.js";

/** The services whose requested file is their plan. A write's is empty by design. */
const PLANNED = ["compaction", "logcompaction", "clean", "rollback", "restore", "indexing"];
/** A larger commit file can be sound and still be past a limit of the reader, which the warnings then name. */
const SURELY_READABLE = 256 * MIB;
// Proof: restore-instant-file, repair-clean-plan
const ACTION =
  "A crash or a full disk leaves such files. Keep a copy of `.hoodie`, and have a person restore them from object versions " +
  "or a backup. `hudi-rca explain HUDI-RCA-119` has another way for the plan of a clean. Never edit the timeline by " +
  "hand: without its file, a commit loses its rows.";

export const instantFiles = defineCheck({
  id: "instant-files",
  about: "empty or damaged timeline files",
  async check(context) {
    const { table, instants, writes, fullScan } = context;
    const ofMetadata = (await (await context.metadata())?.instants()) ?? [];
    const empty = instants.filter(isEmpty);
    const unopened = await unreadAmong(table, fullScan ? writes : newestWithinBudget(writes));
    const withinLimits = unopened.filter(({ files }) => (files.completed?.size ?? 0) <= SURELY_READABLE);
    const damaged = (await table.map(withinLimits, async (write) => (await isThere(write)) && write)).filter(present);
    const names = [
      ...[...empty, ...damaged].map(nameOf),
      ...ofMetadata.filter(isEmpty).map((instant) => `${nameOf(instant)} (metadata table)`),
    ];
    context.log.observe({
      "empty.files": names.length - damaged.length,
      "damaged.files": damaged.length,
      files: names.slice(0, 100),
    });
    if (names.length === 0 && withinLimits.length < unopened.length) {
      const large = count(unopened.length - withinLimits.length, "very large commit file");
      return lacking("a look at the warnings", `${large} could not be read, which is no proof of damage.`);
    }
    if (names.length === 0 && unopened.length > 0) {
      return unread(`Storage did not give ${count(unopened.length, "commit file")}; see the warnings.`);
    }
    if (names.length === 0)
      return healthy(`No timeline file is empty${table.hasContent ? ", and the newest commits can be read" : ""}.`);
    const summary = `${count(names.length, "timeline file is", "timeline files are")} empty or damaged: ${series(names, 3)}.`;
    return unhealthy(summary, { pattern: "HUDI-RCA-032", instant: (empty[0] ?? damaged[0])?.time, action: ACTION });
  },
});

/** The file that says what the instant did, or will do. */
function fileWithContent(instant: Instant): File | undefined {
  if (isCompleted(instant)) return instant.files.completed;
  return PLANNED.includes(instant.action) ? instant.files.requested : undefined;
}

const isEmpty = (instant: Instant): boolean => fileWithContent(instant)?.size === 0;
const nameOf = (instant: Instant): string => fileWithContent(instant)?.name ?? instant.time;

async function unreadAmong(table: Table, writes: readonly Instant[]): Promise<Instant[]> {
  if (!table.hasContent) return [];
  const found = await table.map(writes, async (write) => !(await table.commit(write)) && write);
  return found.filter(present);
}

/** A file that archival has just taken, or that storage refuses, is not damaged. */
function isThere({ files }: Instant): Promise<boolean> | undefined {
  return files.completed?.read({ start: 0, end: 1 }).then(
    () => true,
    () => false,
  );
}
