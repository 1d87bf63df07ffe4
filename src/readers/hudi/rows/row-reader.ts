// The only code that opens a table's data files. It reads key, ordering and meta columns, and nothing else.
import { Avro } from "../avro.js";
import type { DataFile, FileSlice } from "../model.js";
import type { Table } from "../table.js";
import { isCompleted, isWrite } from "../timeline.js";
import { type BaseRequest, baseRows } from "./base-rows.js";
import { mayHoldKey } from "./bloom-filter.js";
import { KEY_COLUMN, KeyColumns } from "./columns.js";
import { HashFilter, hashKeys, type KeyPage, keyAt, pageOfKeys, withoutKeys } from "./key-page.js";
import { mergeLogs } from "./log-merge.js";
import type { LogContext } from "./log-records.js";
import { isWrittenByHudi1, isWrittenByHudi11, type MergeRules, mergeRules, type RecordVersion } from "./merge-rules.js";

/** Some of the rows that a snapshot query shows. */
export interface LiveKeys {
  /** Identifies this page within its slice. It is the same each time that the slice is read. */
  page: number;
  keys: KeyPage;
  /**
   * A commit by which the row was in its file group. For a row of the base file, that is the last commit to change it
   * there. It is `null` without meta columns, or unless `withCommits` was asked for. Call this with rising indexes.
   */
  commitAt(index: number): string | null;
}

export interface StoredVersion extends RecordVersion {
  file: DataFile;
  /** Whether a snapshot query of this slice shows it. */
  isLive: boolean;
  /** Whether log compaction copied it from an earlier block. */
  isCopy: boolean;
}

/** Which keys to read: a given set, those that are in the slice's logs, or all. */
export type WantedKeys = ReadonlySet<string> | "logged" | "all";

const PAGE_OF_LOGS = -1;
const MOST_WARNINGS = 20;
/** Testing more keys than this against a file's bloom filter saves less than it costs. */
const MOST_KEYS_TO_TEST = 16;

/** Each method rejects with an `UnreadableFile` when a file of the slice cannot be read. */
export class RowReader {
  readonly rules: MergeRules;
  readonly columns: KeyColumns;
  readonly #logContext: LogContext;
  readonly #filters = new WeakMap<ReadonlySet<string>, HashFilter>();

  private constructor({ properties, warnings }: Table, isCommitted: LogContext["isCommitted"]) {
    this.rules = mergeRules(properties);
    this.columns = new KeyColumns(properties, this.rules);
    const warn = (warning: string): void => {
      if (warnings.length < MOST_WARNINGS && !warnings.includes(warning)) warnings.push(warning);
    };
    this.#logContext = {
      columns: this.columns,
      rules: this.rules,
      avro: new Avro(),
      usesPositions: isWrittenByHudi11(properties),
      misreadsText: isWrittenByHudi1(properties) && this.rules.byOrdering,
      isCommitted,
      warn,
    };
  }

  static async open(table: Table): Promise<RowReader> {
    const writes = (await table.instants()).filter(isWrite);
    const states = new Map(writes.map((write) => [write.time, isCompleted(write)]));
    const oldest = writes.find(isCompleted)?.time ?? "";
    // Only completed writes are archived.
    return new RowReader(table, (time) => states.get(time) ?? time < oldest);
  }

  /** The keys of the slice's live rows. An update leaves a key as it was, so only deletes and new keys in the logs matter. */
  async *liveKeys(
    slice: FileSlice,
    request: Pick<BaseRequest, "withCommits" | "wantsPage"> = {},
  ): AsyncIterable<LiveKeys> {
    const { merge, hasOrderedDeletes } = await mergeLogs(slice, this.#logContext);
    const logged = merge.keys;
    const inLogs = HashFilter.ofKeys(logged);
    // Every row of the base file must be checked against the logs before we know which of their keys are new, so no
    // page can be skipped.
    const baseRequest =
      logged.length > 0 ? { withCommits: request.withCommits ?? false, withOrdering: hasOrderedDeletes } : request;
    const pages = slice.base ? baseRows(slice.base, this.columns, baseRequest) : [];
    for await (const { firstRow, keys, commitAt, orderingAt } of pages) {
      const deleted: number[] = [];
      for (const index of logged.length > 0 ? candidatesIn(keys, inLogs) : []) {
        const winner = merge.take(keyAt(keys, index), firstRow + index);
        if (winner?.deletes && this.rules.replacesBase(winner, () => orderingAt(index))) deleted.push(index);
      }
      if (deleted.length === 0) yield { page: firstRow, keys, commitAt };
      else {
        let skipped = 0;
        const storedIndex = (index: number): number => {
          while ((deleted[skipped] ?? Infinity) <= index + skipped) skipped++;
          return index + skipped;
        };
        yield { page: firstRow, keys: withoutKeys(keys, deleted), commitAt: (index) => commitAt(storedIndex(index)) };
      }
    }
    const added = merge.newRecords();
    if (added.length === 0) return;
    yield {
      page: PAGE_OF_LOGS,
      keys: pageOfKeys(added.map(({ key }) => key)),
      commitAt: (index) => added[index]?.commit ?? null,
    };
  }

  /** Every committed version of the wanted keys in one slice: the rows of its base file, and then its log records, oldest first. */
  async versions(slice: FileSlice, wanted: WantedKeys): Promise<StoredVersion[]> {
    const isWanted = (key: string): boolean => typeof wanted === "string" || wanted.has(key);
    const { merge, batches } = await mergeLogs(slice, this.#logContext, isWanted);
    const live = new Set<RecordVersion>();
    const inBase: StoredVersion[] = [];
    const keys = wanted === "all" ? null : wanted === "logged" ? new Set(merge.keys) : wanted;
    if (slice.base && keys?.size !== 0) {
      const filter = keys && this.#filterOf(keys);
      const request = { withCommits: true, withOrdering: true, ...(keys && this.#narrowedTo(keys)) };
      for await (const rows of baseRows(slice.base, this.columns, request)) {
        for (const index of filter ? candidatesIn(rows.keys, filter) : rows.keys.starts.keys()) {
          const key = keyAt(rows.keys, index);
          if (keys && !keys.has(key)) continue;
          const [position, commit, ordering] = [rows.firstRow + index, rows.commitAt(index), rows.orderingAt(index)];
          const winner = merge.take(key, position);
          const isReplaced = winner !== undefined && this.rules.replacesBase(winner, () => ordering);
          if (isReplaced && !winner.deletes) live.add(winner);
          inBase.push({
            key,
            commit,
            ordering,
            deletes: false,
            position,
            file: slice.base,
            isLive: !isReplaced,
            isCopy: false,
          });
        }
      }
    }
    for (const record of merge.newRecords()) live.add(record);
    const inLogs = batches.flatMap(({ log, isCompacted, records }) =>
      records.map((record) => ({
        ...record,
        file: log,
        position: merge.usesPositions ? record.position : null,
        isLive: live.has(record),
        isCopy: isCompacted,
      })),
    );
    return inBase.concat(inLogs);
  }

  /** The filter is cached, because the same set of keys is looked for in many slices. */
  #filterOf(keys: ReadonlySet<string>): HashFilter {
    const filter = this.#filters.get(keys) ?? HashFilter.ofKeys([...keys]);
    this.#filters.set(keys, filter);
    return filter;
  }

  /**
   * With only a few keys, a row group can be skipped on the evidence of the file's footer: its range of keys and its
   * bloom filter.
   */
  #narrowedTo(keys: ReadonlySet<string>): BaseRequest {
    if (keys.size > MOST_KEYS_TO_TEST || this.columns.key[0] !== KEY_COLUMN) return {};
    const isAtMost = (a: string, b: string): boolean => Buffer.compare(Buffer.from(a), Buffer.from(b)) <= 0;
    return {
      wantsRowGroup: (group, file) =>
        [...keys].some((key) => {
          const [lowest, highest] = group.bounds(KEY_COLUMN) ?? [key, key];
          return isAtMost(lowest, key) && isAtMost(key, highest) && mayHoldKey(file, key);
        }),
    };
  }
}

/** The indexes of the keys that may be in the filter. */
function candidatesIn(keys: KeyPage, filter: HashFilter): number[] {
  const { low } = hashKeys(keys);
  const indexes: number[] = [];
  for (let index = 0; index < low.length; index++) if (filter.mayHave(low[index] as number)) indexes.push(index);
  return indexes;
}
