// Hudi takes a file as committed when its instant is active, or older than the oldest active write. A write that was
// archived beyond a savepoint is neither, since the savepointed write stays active.

import { compareText } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import { fileKindOf, groupKey, type Instant, isCompletedWrite, type Table } from "../../../readers/hudi/table.js";
import { notApplicable } from "../../rule.js";
import { defineCheck, healthy, lacking, NEEDS_CONTENT, unhealthy } from "../check.js";
import { RELEASING_SAVEPOINT } from "../ways-out.js";

/**
 * Only this many of the newest skipped writes are read. They are the most likely to hold a file group's last version.
 */
const MOST_READ = 30;
// Proof: release-savepoint-behind-archival
const ACTION =
  "Have a person release the savepoints (`savepoint delete` in hudi-cli), and let archival " +
  "run. Until it has, the rows stay hidden, from writers too.";

export const hiddenWrites = defineCheck({
  id: "hidden-writes",
  about: "writes that readers skip, because they were archived beyond a savepoint",
  async check(context) {
    const { table, writes } = context;
    const [oldest] = writes;
    if (!oldest || context.completed("savepoint").length === 0) return notApplicable("The table has no savepoint.");
    if (!table.hasContent) return lacking(NEEDS_CONTENT, "A listing does not show which writes were archived.");
    const active = new Set(writes.map(({ time }) => time));
    const skipped = (await table.archivedInstants(oldest.time)).filter(
      (instant) => isCompletedWrite(instant) && instant.time > oldest.time && !active.has(instant.time),
    );
    context.log.observe({ "writes.archived.beyond.savepoint": skipped.length });
    if (skipped.length === 0) return healthy("No write was archived beyond a savepoint.");

    const measured = `${count(skipped.length, "write was", "writes were")} archived beyond a savepoint`;
    const groups = await groupsLeftTo(table, skipped.slice(-MOST_READ), writes);
    context.log.observe({ "hidden.file.groups": groups });
    if (groups === 0) return healthy(`${measured}, and later writes have rewritten their file groups.`);
    const least = skipped.length > MOST_READ ? "at least " : "";
    return unhealthy(`${measured}, so queries miss what they wrote to ${least}${count(groups, "file group")}.`, {
      pattern: "HUDI-RCA-249",
      instant: oldest.time,
      action: ACTION,
      ...RELEASING_SAVEPOINT,
    });
  },
});

/** How many file groups the skipped writes touched that no later base file or replacement has made up for. */
async function groupsLeftTo(table: Table, skipped: Instant[], active: readonly Instant[]): Promise<number> {
  const later = active.filter(({ time }) => time > (skipped[0]?.time ?? ""));
  const inOrder = [...skipped, ...later].sort((a, b) => compareText(a.time, b.time));
  const commits = await table.map(inOrder, (instant) => table.commit(instant));
  const groups = new Set<string>();
  for (const [index, commit] of commits.entries()) {
    for (const stat of commit?.stats ?? []) {
      if (inOrder[index]?.archived) groups.add(groupKey(stat));
      else if (fileKindOf(stat) === "base") groups.delete(groupKey(stat));
    }
    for (const group of commit?.replaced ?? []) groups.delete(groupKey(group));
  }
  return groups.size;
}
