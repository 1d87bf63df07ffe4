// Finds out which version of a record won a merge, in cases where storage still has both the winner and the loser. Only
// the key and ordering columns are read.
import { compareText } from "../../core/collections.js";
import type { Bytes } from "../../core/units.js";
import { readAhead } from "../../io/ahead.js";
import type { OpenOptions } from "../../io/open.js";
import { baseRows } from "../../readers/hudi/rows/base-rows.js";
import { keyAt } from "../../readers/hudi/rows/key-page.js";
import { RowReader, type StoredVersion } from "../../readers/hudi/rows/row-reader.js";
import { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import { compareOrdering, type Ordering } from "../../readers/hudi/rows/values.js";
import { type FileGroup, type FileSlice, groupKey, type Table } from "../../readers/hudi/table.js";
import { unreadFile } from "../keys/duplicates.js";
import { slicesInOrder } from "../keys/lives.js";
import { slicesAhead } from "../keys/scan.js";
import { type Snapshot, sliceBytes, type UnreadFile } from "../keys/snapshot.js";
import { Writes } from "../keys/writes.js";
import { keptOrdering } from "./kept-row.js";

/** The records of one commit for which a merge ended in the same unexpected way. */
export interface SurprisingMerges {
  keys: number;
  /** One of those records, as an example. `stored` is the ordering value of the version that was there before. */
  example: { key: string; incoming: Ordering; stored: Ordering; isDelete: boolean; isAgainstDelete: boolean };
}

export interface Contests {
  /** By commit: the records whose newest version is in a log file, and lost to an earlier version. */
  lost: Map<string, SurprisingMerges>;
  /** By commit: the records in which it replaced a version that had a higher ordering value. */
  wentBack: Map<string, SurprisingMerges>;
  /** The keys that have a version in the logs of a live file slice. */
  loggedKeys: number;
  /**
   * Of the `loggedKeys`, `onlyInLogs` counts those that no base file has yet, and `changedInLogs` those whose row in
   * the base file is changed or deleted by a log.
   */
  onlyInLogs: number;
  changedInLogs: number;
  /** One ordering value as it is stored. */
  storedOrdering: Ordering;
  /** Reads the ordering value of a row that stayed as it was when the commit's updates lost. */
  keptOrdering(commit: string): Promise<Ordering>;
  /** Whether Spark may choose other winners than these, because it can misread some of the logs' ordering values. */
  mayBeMisread: boolean;
  /** Whether every file version within the snapshot's partitions fitted the budget. */
  isComplete: boolean;
  unread: UnreadFile[];
}

/**
 * Of the rows that a commit changed in one base file, at most this many are compared with the file's previous version.
 */
const MOST_KEYS_OF_FILE = 100_000;

interface SliceToRead {
  group: FileGroup;
  slice: FileSlice;
  /** Set when the slice's base file is to be compared with this earlier one. Otherwise its logs are read. */
  previous: FileSlice | null;
  isLive: boolean;
  bytes: Bytes;
}

/** Reads the logs of live slices first, and then older file versions, newest first, until `mostBytes` of files are spent. */
export async function findContests(
  table: Table,
  snapshot: Snapshot,
  { mostBytes, onProgress }: { mostBytes: Bytes } & Pick<OpenOptions, "onProgress">,
): Promise<Contests> {
  const reader = await RowReader.open(table);
  const wanted = await withUpdates(slicesToRead(snapshot, reader), table);
  let total = 0;
  const jobs: SliceToRead[] = [];
  for (const job of wanted) {
    if (total + job.bytes > mostBytes) continue;
    total += job.bytes;
    jobs.push(job);
  }
  const contests: Contests = {
    lost: new Map(),
    wentBack: new Map(),
    loggedKeys: 0,
    onlyInLogs: 0,
    changedInLogs: 0,
    storedOrdering: await firstOrdering(snapshot, reader),
    keptOrdering: (commit) => keptOrdering(commit, table, snapshot, reader),
    mayBeMisread: false,
    isComplete: jobs.length === wanted.length,
    unread: [],
  };
  const read = readAhead(jobs, slicesAhead(jobs, table.hoodie.remote), async (job) => {
    try {
      const { slice, previous } = job;
      return {
        job,
        versions: await (previous ? rewrittenRows(slice, previous, reader) : reader.versions(slice, "logged")),
      };
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      contests.unread.push(unreadFile(table, error));
      return { job, versions: [] };
    }
  });
  let done = 0;
  for await (const { job, versions } of read) {
    judgeVersions(versions, job, contests);
    done += job.bytes;
    onProgress?.(done, total);
  }
  return contests;
}

function slicesToRead({ slices }: Snapshot, { rules }: RowReader): SliceToRead[] {
  // Where the higher ordering value always wins, a base file cannot have gone back to a lower one.
  const comparesBaseFiles = !rules.byOrdering && rules.orderingFields.length > 0;
  const jobs = slices.flatMap(({ group }) =>
    slicesInOrder(group).flatMap((slice, index, all): SliceToRead[] => {
      const isLive = index === all.length - 1;
      const previous = all[index - 1];
      const bytes = sliceBytes(slice);
      return [
        ...(slice.logs.length > 0 ? [{ group, slice, previous: null, isLive, bytes }] : []),
        ...(comparesBaseFiles && slice.base && previous?.base && previous.logs.length === 0
          ? [{ group, slice, previous, isLive: false, bytes: bytes + sliceBytes(previous) }]
          : []),
      ];
    }),
  );
  return jobs.sort((a, b) => Number(b.isLive) - Number(a.isLive) || compareText(b.slice.time, a.slice.time));
}

/** Leaves out the base files in which their commit updated no row. An insert can add a second row of a key, and replaces nothing. */
async function withUpdates(jobs: SliceToRead[], table: Table): Promise<SliceToRead[]> {
  const writes = new Writes(table);
  const active = new Set((await table.instants()).map(({ time }) => time));
  const isWanted = await table.map(jobs, async ({ group, slice, previous }) => {
    if (!previous) return true;
    const write = active.has(slice.time) ? await writes.at(slice.time) : null;
    return write?.stats.get(groupKey(group))?.some(({ numUpdateWrites }) => numUpdateWrites > 0);
  });
  return jobs.filter((_, index) => isWanted[index]);
}

/** The old and the new version of each row that the commit of a base file changed. */
async function rewrittenRows(slice: FileSlice, previous: FileSlice, reader: RowReader): Promise<StoredVersion[]> {
  const changed: StoredVersion[] = [];
  const file = slice.base;
  if (!file) return [];
  for await (const rows of baseRows(file, reader.columns, { withCommits: true, withOrdering: true })) {
    for (const index of rows.keys.starts.keys()) {
      if (rows.commitAt(index) !== slice.time) continue;
      const [key, ordering] = [keyAt(rows.keys, index), rows.orderingAt(index)];
      changed.push({
        key,
        commit: slice.time,
        ordering,
        deletes: false,
        position: null,
        file,
        isLive: true,
        isCopy: false,
      });
    }
    if (changed.length >= MOST_KEYS_OF_FILE) break;
  }
  if (changed.length === 0) return [];
  const before = await reader.versions(previous, new Set(changed.map(({ key }) => key)));
  return before.concat(changed);
}

/**
 * Adds to `contests` the records whose newest version lost, or won with a lower ordering value. `versions` must be
 * oldest first.
 */
function judgeVersions(versions: StoredVersion[], job: SliceToRead, contests: Contests): void {
  const records = new Map<
    string,
    { first: StoredVersion; before?: StoredVersion; last: StoredVersion; live?: StoredVersion }
  >();
  for (const version of versions) {
    const record = records.get(version.key) ?? { first: version, last: version };
    records.set(version.key, record);
    if (version.orderingMayBeMisread) contests.mayBeMisread = true;
    if (version.isLive) record.live = version;
    if (version.isCopy || version.commit === record.last.commit) continue;
    record.before = record.last;
    record.last = version;
  }
  for (const { first, before, last, live } of records.values()) {
    if (job.isLive) {
      contests.loggedKeys++;
      if (first.file.kind === "log") contests.onlyInLogs += Number(live !== undefined);
      else contests.changedInLogs += Number(live !== first);
    }
    if (!before) continue;
    const hasWon = last.deletes ? live === undefined : live?.commit === last.commit;
    const rival = live ?? before;
    const isBeaten =
      rival.deletes !== false || (last.ordering !== null && compareOrdering(last.ordering, rival.ordering) < 0);
    // If the version neither won nor was beaten, the live row is a copy that log compaction made, or a second row of
    // the same key.
    if (!hasWon && isBeaten) note(contests.lost, last, rival);
    if (
      hasWon &&
      !last.deletes &&
      !before.deletes &&
      last.ordering !== null &&
      compareOrdering(last.ordering, before.ordering) < 0
    )
      note(contests.wentBack, last, before);
  }
}

function note(
  byCommit: Map<string, SurprisingMerges>,
  { commit, key, ordering, deletes }: StoredVersion,
  rival: StoredVersion,
): void {
  const example = {
    key,
    incoming: ordering,
    stored: rival.ordering,
    isDelete: deletes !== false,
    isAgainstDelete: rival.deletes !== false,
  };
  const upsets = byCommit.get(commit ?? "") ?? { keys: 0, example };
  upsets.keys++;
  byCommit.set(commit ?? "", upsets);
}

/**
 * Reads one ordering value, to show how such values are stored. It also returns `null` if the file cannot be read,
 * because the count of keys already reports that.
 */
async function firstOrdering({ slices }: Snapshot, { columns }: RowReader): Promise<Ordering> {
  const base = slices.find(({ slice }) => slice.base)?.slice.base;
  if (!base || columns.ordering.length === 0) return null;
  try {
    for await (const rows of baseRows(base, columns, { withOrdering: true, wantsPage: (firstRow) => firstRow === 0 }))
      return rows.orderingAt(0);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
  }
  return null;
}
