// What happened to a record, in words.
import { compareText } from "../../../core/collections.js";
import { count, number } from "../../../core/format.js";
import type { LifeEvent } from "../../../derive/keys/lives.js";
import { pathIn } from "../../../derive/keys/snapshot.js";
import type { Writes } from "../../../derive/keys/writes.js";
import type { MergeRules } from "../../../readers/hudi/rows/merge-rules.js";
import { compareOrdering, type Ordering } from "../../../readers/hudi/rows/values.js";

export interface RecordEvent {
  commit: string;
  operation: string | null;
  /**
   * `found` is the oldest version that storage still has. `unchanged` is a write that rewrote the record's file and dropped some
   * updates, of which one may have been for this record. `carried` is a move by compaction or clustering.
   */
  deed:
    | "inserted"
    | "found"
    | "updated"
    | "moved"
    | "ignored"
    | "deleted"
    | "restored"
    | "unchanged"
    | "carried"
    | "overwritten";
  recordKey: string;
  partition: string;
  /** The file that the commit wrote the version to. `null` when it only left the row out. */
  path: string | null;
  orderingValue: string | null;
  /** Why it took effect, or did not. */
  why: string | null;
}

export interface EventContext {
  writes: Writes;
  rules: MergeRules;
  printOrdering(ordering: Ordering): string | null;
  /** Whether some stored file could not be read. */
  hasGaps: boolean;
}

export async function describeEvents(life: LifeEvent[], context: EventContext): Promise<RecordEvent[]> {
  const events: RecordEvent[] = [];
  const isArrival = (event: LifeEvent, { commit, key, group }: LifeEvent): boolean =>
    event.deed === "inserted" &&
    event.commit === commit &&
    event.key === key &&
    event.group.partition !== group.partition;
  for (const event of life.toSorted((a, b) => compareText(a.commit, b.commit))) {
    const { commit, deed, group, version, key } = event;
    if (deed === "deleted" && life.some((other) => isArrival(other, event))) continue;
    const write = await context.writes.at(commit);
    const why = deed === "rewritten" ? await droppedUpdates(event, context.writes) : reasonFor(event, context);
    if (deed === "rewritten" && !why) continue;
    const departure = life.find((other) => other.deed === "deleted" && isArrival(event, other));
    events.push({
      commit,
      operation: write?.operation ?? null,
      deed: departure ? "moved" : deed === "rewritten" ? "unchanged" : deed,
      recordKey: key,
      partition: group.partition,
      path: version && pathIn(group.partition, version.file.file.name),
      orderingValue: version && context.printOrdering(version.ordering),
      why: departure ? `The same commit deleted its row in \`${departure.group.partition}\`.` : why,
    });
  }
  return events;
}

function reasonFor(
  { deed, version, rival }: LifeEvent,
  { rules, printOrdering, hasGaps }: EventContext,
): string | null {
  if (deed === "found" && hasGaps) return "An earlier version may be in a file that could not be read.";
  if (deed === "found") return "This is the oldest version that storage still has.";
  if (deed === "overwritten") return "The commit replaced the whole file group that held the row.";
  if (!version || !rival) return deed === "deleted" && version ? "There was no row to delete." : null;
  const order = compareOrdering(version.ordering, rival.ordering);
  if (version.ordering === null || rival.ordering === null) {
    return deed === "ignored"
      ? "A delete had already been logged."
      : "With no ordering value to compare, the later write wins.";
  }
  const [own, other] = [version, rival].map(({ ordering }) => `\`${printOrdering(ordering)}\``);
  const field = rules.orderingFields.map((name) => `\`${name}\``).join(", ");
  const asText = typeof version.ordering === "string" && order !== 0 ? ", compared as text" : "";
  const comparison = `${version.deletes ? "The delete's" : "Its"} ${field}, ${own}, is ${order < 0 ? "lower than" : order > 0 ? "higher than" : "the same as"} ${other}${rival.commit ? ` from ${rival.commit}` : ""}${asText}`;
  if (deed === "ignored") return `${comparison}, so it lost.`;
  if (deed === "restored") return `${comparison}, so the row in the base file shows again.`;
  return order > 0 && rules.byOrdering ? `${comparison}.` : `${comparison}; the later write wins.`;
}

/** An update that loses on Copy-on-Write is stored nowhere. The commit's own counts show only how many lost in each file. */
async function droppedUpdates({ commit, group }: LifeEvent, writes: Writes): Promise<string | null> {
  const { sent, lost } = await writes.updatesSentTo(commit, group);
  if (lost === 0) return null;
  return `The commit sent ${count(sent, "update")} to this file, and ${number(lost)} of them lost to the stored rows. If one was for this record, it lost too: Hudi does not store which.`;
}
