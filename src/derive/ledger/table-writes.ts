// A table's recent writes with their ledgers, and the other ways in which its timeline shows rows leaving. No data file is opened.
import { groupBy, present, sum, unique } from "../../core/collections.js";
import {
  type FileGroupId,
  fileKindOf,
  groupKey,
  type Instant,
  isCompleted,
  isCompletedWrite,
  isWrite,
  operationName,
  type Table,
  type WriteStat,
} from "../../readers/hudi/table.js";
import type { LedgerEntry } from "./model.js";
import { ledgerOfCommit, plannedRows, plannedWrites } from "./outcome.js";

export interface TableWrite extends LedgerEntry {
  instant: string;
  /** The partitions in which it deleted rows, and those in which it inserted some. */
  deletedIn: string[];
  insertedIn: string[];
  /** For an overwrite or a dropped partition: the file groups that it retired. */
  replaced: Replaced | null;
  /** The same for only those partitions that it left with fewer rows. One batch can fill one partition and empty another. */
  shrunk: Replaced | null;
}

export interface Replaced {
  fileGroups: number;
  partitions: string[];
  /** The rows that those groups held. `null` when a group was last written before the writes that were read. */
  rows: number | null;
  /** `false` when log files held some of them, since a log's counts do not show which of its records won. */
  isExact: boolean;
  /** The rows that the write put into these partitions. */
  newRows: number;
}

/** A rollback or a restore. */
export interface Undoing {
  instant: string;
  action: "rollback" | "restore";
  /** The instants that it removed. */
  targets: string[];
}

export interface TableWrites {
  /** Completed, and oldest first. */
  writes: TableWrite[];
  /** Whether the table has older writes than these, or may have. */
  hasOlder: boolean;
  /** The instants of the completed writes whose commit could not be read, and so are not among `writes`. */
  unread: string[];
  undoings: Undoing[];
  /** Writes that began and did not complete, with the rows that each meant to write. */
  pending: { instant: string; operation: string; rows: number | null }[];
  /** What is in log files that no compaction has merged since, as far as these writes show. */
  uncompacted: { records: number; fileGroups: number; since: string } | null;
}

interface GroupState {
  rows: number | null;
  loggedRecords: number;
  firstLogged: string | null;
}

/** Reads the newest `most` writes. The archive is searched, if at all, back to the instant time `archivedSince`. */
export async function tableWrites(table: Table, most: number, archivedSince?: string): Promise<TableWrites> {
  const active = await table.instants();
  const needsArchive = archivedSince !== undefined && active.filter(isCompletedWrite).length < most;
  const instants = needsArchive ? await table.allInstants(archivedSince) : active;
  const completed = instants.filter(isCompletedWrite);
  const recent = completed.slice(-most);
  const read = await table.map(recent, async (instant) => {
    const commit = await table.commit(instant);
    return (
      commit && { instant, ledger: await ledgerOfCommit(table, instant, commit), ...commit, schema: null, extra: {} }
    );
  });

  const groups = new Map<string, GroupState>();
  const writes: TableWrite[] = [];
  for (const { instant, ledger, operation, stats, replaced } of read.filter(present)) {
    const retired = replacedByPartition(replaced, stats, groups);
    for (const group of replaced) groups.delete(groupKey(group));
    for (const stat of stats) {
      const before = groups.get(groupKey(stat));
      const rowsBefore = before?.rows ?? (stat.prevCommit === null || stat.prevCommit === instant.time ? 0 : null);
      const after =
        fileKindOf(stat) === "log"
          ? {
              rows: rowsBefore === null ? null : Math.max(0, rowsBefore + stat.numInserts - stat.numDeletes),
              loggedRecords: (before?.loggedRecords ?? 0) + (ledger ? stat.numWrites + stat.numDeletes : 0),
              firstLogged: before?.firstLogged ?? instant.time,
            }
          : { rows: stat.numWrites, loggedRecords: 0, firstLogged: null };
      groups.set(groupKey(stat), after);
    }
    if (!ledger) continue;
    writes.push({
      instant: instant.time,
      operation: operationName(instant, operation) ?? "write",
      ledger,
      deletedIn: unique(stats.filter(({ numDeletes }) => numDeletes > 0).map(({ partition }) => partition)),
      insertedIn: unique(stats.filter(({ numInserts }) => numInserts > 0).map(({ partition }) => partition)),
      replaced: addUp(retired),
      shrunk: addUp(retired.filter(({ rows, newRows }) => rows !== null && rows > newRows)),
    });
  }
  const logged = [...groups.values()].filter(({ loggedRecords }) => loggedRecords > 0);
  const [since] = logged.flatMap(({ firstLogged }) => firstLogged ?? []).sort();
  const beginsWithNewFiles = read[0]?.stats.every(
    ({ prevCommit }) => prevCommit === null || prevCommit === recent[0]?.time,
  );
  return {
    writes,
    hasOlder: completed.length > most || (recent.length > 0 && !beginsWithNewFiles),
    unread: recent.filter((_, at) => !read[at]).map(({ time }) => time),
    undoings: await readUndoings(table, instants.filter(isUndoing).slice(-most)),
    pending: await readPending(table, active),
    uncompacted: since
      ? { records: sum(logged, ({ loggedRecords }) => loggedRecords), fileGroups: logged.length, since }
      : null,
  };
}

const sumIfKnown = (counts: (number | null)[]): number | null =>
  counts.includes(null) ? null : sum(counts, (rows) => rows ?? 0);

function replacedByPartition(replaced: FileGroupId[], stats: WriteStat[], states: Map<string, GroupState>): Replaced[] {
  if (replaced.length === 0) return [];
  const written = groupBy(stats, ({ partition }) => partition);
  return [...groupBy(replaced, ({ partition }) => partition)].map(([partition, ids]) => {
    const groups = ids.map((id) => states.get(groupKey(id)));
    return {
      fileGroups: groups.length,
      partitions: [partition],
      rows: sumIfKnown(groups.map((group) => group?.rows ?? null)),
      isExact: groups.every((group) => group?.loggedRecords === 0),
      newRows: sum(written.get(partition) ?? [], ({ numWrites }) => numWrites),
    };
  });
}

function addUp(parts: Replaced[]): Replaced | null {
  if (parts.length === 0) return null;
  return {
    fileGroups: sum(parts, ({ fileGroups }) => fileGroups),
    partitions: parts.flatMap(({ partitions }) => partitions).sort(),
    rows: sumIfKnown(parts.map(({ rows }) => rows)),
    isExact: parts.every(({ isExact }) => isExact),
    newRows: sum(parts, ({ newRows }) => newRows),
  };
}

const isUndoing = (instant: Instant): boolean =>
  isCompleted(instant) && (instant.action === "rollback" || instant.action === "restore");

async function readUndoings(table: Table, instants: Instant[]): Promise<Undoing[]> {
  const undoings = await table.map(instants, async (instant): Promise<Undoing | null> => {
    const result = await table.result(instant);
    if (result?.kind !== "rollback" && result?.kind !== "restore") return null;
    const writes = result.targets.filter(({ action }) => !/compaction|clustering/.test(action ?? ""));
    return { instant: instant.time, action: result.kind, targets: unique(writes.map(({ time }) => time)).sort() };
  });
  return undoings.filter(present).filter(({ targets }) => targets.length > 0);
}

async function readPending(table: Table, instants: Instant[]): Promise<TableWrites["pending"]> {
  const unfinished = instants.filter((instant) => isWrite(instant) && !isCompleted(instant));
  const pending = await table.map(unfinished, async (instant) => {
    const operation = (await table.operation(instant)) ?? "write";
    if (/compaction|clustering/.test(operation)) return null;
    const planned = await plannedWrites(table, instant);
    return { instant: instant.time, operation, rows: planned && plannedRows(planned) };
  });
  return pending.filter(present);
}
