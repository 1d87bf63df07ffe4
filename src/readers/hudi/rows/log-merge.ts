import { number } from "../../../core/format.js";
import type { FileSlice } from "../model.js";
import { type LogContext, type LoggedBatch, logEntries } from "./log-records.js";
import { isPlainDelete, type MergeRules, type RecordVersion } from "./merge-rules.js";
import { UnreadableFile } from "./unreadable.js";

/** The limit exists because all the keys of a slice's logs are held in memory. */
const MOST_LOGGED_KEYS = 10_000_000;

export interface MergedLogs {
  merge: LogMerge;
  /** The records of the keys that `keeps` chose, winners or not. */
  batches: LoggedBatch[];
  /** Whether the base file's ordering values are needed to tell which of its rows are deleted. */
  hasOrderedDeletes: boolean;
}

/**
 * Merges the logs of a slice: all their keys, or those that `keeps` chooses.
 * `cancelledBefore` has, for a write that was rolled back, the number of the block that did so.
 */
export async function mergeLogs(
  slice: FileSlice,
  context: LogContext,
  keeps?: (key: string) => boolean,
  cancelledBefore = new Map<string, number>(),
): Promise<MergedLogs> {
  const { rules } = context;
  const merged: MergedLogs = { merge: new LogMerge(rules), batches: [], hasOrderedDeletes: false };
  const commits = new Set<string>();
  let block = 0;
  for await (const entry of logEntries(slice, context)) {
    block++;
    if ("rolledBack" in entry) {
      // A failed write that is older than the active timeline looks committed until this block is met, so the merge starts again.
      if (commits.has(entry.rolledBack))
        return mergeLogs(slice, context, keeps, cancelledBefore.set(entry.rolledBack, block));
      continue;
    }
    if (block < (cancelledBefore.get(entry.commit) ?? 0)) continue;
    commits.add(entry.commit);
    const records = keeps ? entry.records.filter(({ key }) => keeps(key)) : entry.records;
    const refuse = (why: string): UnreadableFile => new UnreadableFile(entry.log.file.location, why);
    if (rules.custom && records.length > 0) throw refuse(`${rules.custom} decides which of its records count`);
    for (const record of records) merged.merge.add(record);
    if (merged.merge.size > MOST_LOGGED_KEYS)
      throw refuse(`its file slice has logs of more than ${number(MOST_LOGGED_KEYS)} keys`);
    merged.hasOrderedDeletes ||= rules.byOrdering && records.some((record) => record.deletes && !isPlainDelete(record));
    if (keeps) merged.batches.push({ ...entry, records });
  }
  return merged;
}

/**
 * Keeps the winning log record for each key of one file slice. Row positions matter only when the base file holds a key
 * twice. As long as every block has positions, each of those rows has a winner of its own. Otherwise the key has one
 * winner, which is merged only with the key's first row.
 */
class LogMerge {
  readonly #winners = new Map<string, RecordVersion>();
  /** For the second and later positions of a key. */
  readonly #winnersByPosition = new Map<number | null, RecordVersion>();
  usesPositions = true;

  constructor(readonly rules: MergeRules) {}

  get size(): number {
    return this.#winners.size;
  }

  get keys(): string[] {
    return [...this.#winners.keys()];
  }

  add(record: RecordVersion): void {
    if (record.position === null && this.usesPositions) this.#fallBackToKeys();
    const earlier = this.#winners.get(record.key);
    if (this.usesPositions && earlier && earlier.position !== record.position) {
      const atPosition = this.#winnersByPosition.get(record.position);
      if (!atPosition || this.rules.replacesInLog(record, atPosition))
        this.#winnersByPosition.set(record.position, record);
    } else if (!earlier || this.rules.replacesInLog(record, earlier)) this.#winners.set(record.key, record);
  }

  /** Removes and returns the log record that is to be merged with this row of the base file. */
  take(key: string, position: number): RecordVersion | undefined {
    const winner = this.#winners.get(key);
    if (!winner || (this.usesPositions && winner.position !== position)) return this.#winnersByPosition.get(position);
    this.#winners.delete(key);
    return winner;
  }

  /** The records that exist only in the logs. Call this after `take` has been called for every row of the base file. */
  newRecords(): RecordVersion[] {
    return [...this.#winners.values()].filter(({ deletes }) => !deletes);
  }

  #fallBackToKeys(): void {
    this.usesPositions = false;
    for (const record of this.#winnersByPosition.values()) {
      if ((record.position ?? 0) > (this.#winners.get(record.key)?.position ?? 0))
        this.#winners.set(record.key, record);
    }
    this.#winnersByPosition.clear();
  }
}
