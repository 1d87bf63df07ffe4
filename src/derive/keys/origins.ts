// Finds the commit that first inserted each row of a repeated key. A row's own commit time does not show this, because
// it is the time of the row's last update. For most rows the timeline gives the answer. For the others, older versions
// of their files are read.
import { groupBy, sum } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import { type Bytes, GIB } from "../../core/units.js";
import type { FileGroup } from "../../readers/hudi/table.js";
import type { Copy, RepeatedKey } from "./count.js";
import { clusteredFrom, type LifeContext, type RowBirth, traceLives } from "./lives.js";
import { type Snapshot, sliceBytes } from "./snapshot.js";

/**
 * At most this many bytes of older file versions are read. If the live files are larger than this, their size is the
 * limit.
 */
const MOST_HISTORY: Bytes = 2 * GIB;

export async function findBirths(
  keys: RepeatedKey[],
  snapshot: Snapshot,
  context: LifeContext,
): Promise<Map<Copy, RowBirth>> {
  const { writes } = context;
  const births = new Map<Copy, RowBirth>();
  const copies = keys.flatMap(({ copies }) => copies);
  for (const copy of copies) {
    births.set(copy, { commit: copy.commit ?? copy.slice.slice.time, isExact: false, fileId: copy.slice.group.fileId });
  }
  const unsettled = (): Map<FileGroup, Copy[]> =>
    groupBy(
      copies.filter((copy) => !births.get(copy)?.isExact),
      ({ slice }) => slice.group,
    );

  async function settleFromTimeline(searchesArchive: boolean): Promise<void> {
    for (const [group, inGroup] of unsettled()) {
      const inserters = lazy(() => writes.insertersInto(group, searchesArchive));
      for (const [seenAt, seen] of groupBy(inGroup, (copy) => births.get(copy)?.commit ?? "")) {
        const isOwnTime = seen[0]?.commit !== null && (await writes.onlyInsertedInto(seenAt, group));
        const possible = isOwnTime ? [] : ((await inserters())?.filter(({ time }) => time <= seenAt) ?? []);
        const commit = possible.length === 1 ? possible[0]?.time : isOwnTime && seenAt;
        const birth = {
          commit: commit || seenAt,
          isExact: Boolean(commit),
          fileId: group.fileId,
          possibleInserters: possible,
        };
        for (const copy of seen) births.set(copy, birth);
      }
    }
  }

  await settleFromTimeline(false);
  const copiesByPartition = groupBy(copies, ({ slice }) => slice.group.partition);
  let budget = Math.max(MOST_HISTORY, snapshot.coverage.bytes);
  for (const [partition, entries] of groupBy(unsettled(), ([group]) => group.partition)) {
    const groups = new Set<FileGroup>();
    for (const [group] of entries) {
      const lineage = new Set([group]);
      for (const each of lineage)
        for (const input of await clusteredFrom(each, snapshot.groups.get(partition) ?? [], writes)) lineage.add(input);
      const cost = sum(lineage, (each) => (groups.has(each) ? 0 : sum(each.slices, sliceBytes)));
      if (cost > budget) continue;
      budget -= cost;
      for (const each of lineage) groups.add(each);
    }
    const wanted = new Set(entries.flatMap(([, inGroup]) => inGroup.map(({ storedKey }) => storedKey)));
    const { live } = await traceLives([...groups], wanted, context);
    for (const copy of copiesByPartition.get(partition) ?? []) {
      const row = live.get(copy.slice.group)?.get(copy.storedKey)?.shift();
      if (row) births.set(copy, row.birth);
    }
  }
  await settleFromTimeline(true);
  return births;
}
