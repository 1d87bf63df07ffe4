// Follows keys through every version of a partition's file groups that storage still has, oldest first.
// A row keeps its identity through updates, compaction and clustering, so the commit that first inserted it stays known.
import { compareText, groupBy, present } from "../../core/collections.js";
import { readAhead } from "../../io/ahead.js";
import type { RowReader, StoredVersion } from "../../readers/hudi/rows/row-reader.js";
import { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import { compareOrdering } from "../../readers/hudi/rows/values.js";
import { type FileGroup, type FileSlice, groupKey } from "../../readers/hudi/table.js";
import { slicesAhead } from "./scan.js";
import { sliceBytes } from "./snapshot.js";
import type { Write, Writes } from "./writes.js";

/** When a row first appeared. */
export interface RowBirth {
  commit: string;
  /** `false` when older versions are gone, so that the commit may only have updated a row that was there before. */
  isExact: boolean;
  /** The file group that it was first seen in. */
  fileId: string;
  /** For a birth that is not exact: the writes that can have inserted the row, if the timeline shows them all. */
  possibleInserters?: Write[];
}

export interface TracedRow {
  birth: RowBirth;
  version: StoredVersion;
}

/**
 * `found` is the oldest version that storage still has. `restored` is a log record that undid a delete, yet lost to the row in the
 * base file. `carried` is a row that compaction or clustering moved unchanged. `rewritten` is one that a write copied unchanged.
 */
export type LifeDeed =
  "inserted" | "found" | "updated" | "ignored" | "deleted" | "restored" | "carried" | "rewritten" | "overwritten";

export interface LifeEvent {
  key: string;
  commit: string;
  deed: LifeDeed;
  group: FileGroup;
  /** What the commit stored. `null` when it only left the row out. */
  version: StoredVersion | null;
  /** The version that this one replaced, or that this one lost to. */
  rival: StoredVersion | null;
}

export interface Lives {
  /** For each file group that a query reads, the live rows of each key. */
  live: Map<FileGroup, RowsByKey>;
  unread: UnreadableFile[];
}

type RowsByKey = Map<string, TracedRow[]>;

export interface LifeContext {
  reader: RowReader;
  writes: Writes;
  onEvent?(event: LifeEvent): void;
  onSlice?(bytes: number): void;
}

/**
 * Returns the committed slices of a group, oldest first. While a compaction is pending, the last two slices are merged
 * into one.
 */
export function slicesInOrder({ slices, latest }: FileGroup): FileSlice[] {
  const older = slices.filter(({ time }) => !latest || time < latest.time);
  return [...older.toReversed(), ...(latest ? [latest] : [])];
}

/** Returns the file groups that clustering merged to make this one. `siblings` are the groups of the same partition. */
export async function clusteredFrom(group: FileGroup, siblings: FileGroup[], writes: Writes): Promise<FileGroup[]> {
  const first = await writes.at(group.slices.at(-1)?.time ?? "");
  return first?.operation === "clustering" ? siblings.filter(({ replacedBy }) => replacedBy === first.time) : [];
}

/** Follows the keys through every stored version of the groups, which must all be in one partition. */
export async function traceLives(groups: FileGroup[], keys: ReadonlySet<string>, context: LifeContext): Promise<Lives> {
  const steps = groups
    .flatMap((group) =>
      slicesInOrder(group).map((slice, index) => ({ group, slice, isFirst: index === 0, bytes: sliceBytes(slice) })),
    )
    .sort((a, b) => compareText(a.slice.time, b.slice.time));
  const rowsOfGroup = new Map<FileGroup, RowsByKey | null>();
  const unread: UnreadableFile[] = [];
  const read = readAhead(steps, slicesAhead(steps, context.writes.table.hoodie.remote), async (step) => ({
    ...step,
    versions: await context.reader.versions(step.slice, keys).catch((error) => {
      if (!(error instanceof UnreadableFile)) throw error;
      unread.push(error);
      return null;
    }),
  }));
  for await (const { group, slice, isFirst, bytes, versions } of read) {
    context.onSlice?.(bytes);
    const write = await context.writes.at(slice.time);
    const sources = isFirst ? await clusteredFrom(group, groups, context.writes) : [group];
    const before = sources.map((source) => rowsOfGroup.get(source));
    const isNewGroup =
      write &&
      !write.isService &&
      write.stats.get(groupKey(group))?.every(({ prevCommit }) => prevCommit === null || prevCommit === slice.time);
    const knowsPast = isFirst && isNewGroup ? true : before.length > 0 && before.every(Boolean);
    const step = new SliceStep(group, slice, context, {
      knowsPast,
      isService: write?.isService ?? false,
      sharesPast: isFirst,
    });
    rowsOfGroup.set(group, versions && step.rowsAfter(before.filter(present), versions));
  }
  const live = new Map<FileGroup, RowsByKey>();
  for (const [group, rows] of rowsOfGroup) {
    if (rows && group.latest) live.set(group, rows);
    if (!group.replacedBy || (await context.writes.at(group.replacedBy))?.operation === "clustering") continue;
    for (const [key, lost] of rows ?? []) {
      for (const { version } of lost)
        context.onEvent?.({ key, commit: group.replacedBy, deed: "overwritten", group, version: null, rival: version });
    }
  }
  return { live, unread };
}

interface SliceHistory {
  /** Whether the rows before this slice are known. */
  knowsPast: boolean;
  isService: boolean;
  /**
   * Whether the earlier rows were spread over several groups, as clustering does. If so, a row that is absent from this
   * slice was not deleted.
   */
  sharesPast: boolean;
}

/** Works out what one file slice did to the rows of the keys that are being followed. */
class SliceStep {
  constructor(
    readonly group: FileGroup,
    readonly slice: FileSlice,
    readonly context: LifeContext,
    readonly past: SliceHistory,
  ) {}

  rowsAfter(before: RowsByKey[], versions: StoredVersion[]): RowsByKey {
    const byKey = groupBy(versions, ({ key }) => key);
    const after: RowsByKey = new Map();
    const keys = this.past.sharesPast
      ? byKey.keys()
      : new Set([...byKey.keys(), ...before.flatMap((rows) => [...rows.keys()])]);
    for (const key of keys) {
      const stored = byKey.get(key) ?? [];
      const inBase = this.#rowsInBase(
        key,
        before,
        stored.filter(({ file }) => file.kind === "base"),
      );
      const rows = this.#applyLogs(
        inBase,
        stored.filter(({ file, isCopy }) => file.kind === "log" && !isCopy),
      );
      if (rows.length > 0) after.set(key, rows);
    }
    return after;
  }

  #tell(
    key: string,
    commit: string,
    deed: LifeDeed,
    version: StoredVersion | null,
    rival: StoredVersion | null = null,
  ): void {
    this.context.onEvent?.({ key, commit, deed, group: this.group, version, rival });
  }

  /** Each earlier row is taken from `before` once it is matched, so that two outputs of clustering never claim the same one. */
  #rowsInBase(key: string, before: RowsByKey[], versions: StoredVersion[]): TracedRow[] {
    const { time } = this.slice;
    const take = (matches: (row: TracedRow) => boolean): TracedRow | undefined => {
      for (const rows of before.map((each) => each.get(key) ?? [])) {
        const index = rows.findIndex(matches);
        if (index >= 0) return rows.splice(index, 1)[0];
      }
      return undefined;
    };
    const unchanged = versions.map((version) => take((row) => isSameVersion(row.version, version)));
    const rows = versions.map((version, index): TracedRow => {
      const earlier = unchanged[index] ?? take(() => true);
      const commit = version.commit ?? time;
      if (!earlier) {
        const isExact = this.past.knowsPast && !this.past.isService;
        this.#tell(key, commit, isExact ? "inserted" : "found", version);
        return { birth: { commit, isExact, fileId: this.group.fileId }, version };
      }
      if (this.past.isService) this.#tell(key, time, "carried", version);
      else if (unchanged[index]) this.#tell(key, time, "rewritten", version);
      else this.#tell(key, commit, "updated", version, earlier.version);
      return { birth: earlier.birth, version };
    });
    for (let gone = !this.past.sharesPast && take(() => true); gone; gone = take(() => true)) {
      this.#tell(key, time, "deleted", null, gone.version);
    }
    return rows;
  }

  /**
   * Applies log records to the base file's rows. A record applies to the row at its stored position, or else to the
   * first row with its key.
   */
  #applyLogs(inBase: TracedRow[], records: StoredVersion[]): TracedRow[] {
    const byRow = groupBy(
      records,
      ({ position }) => inBase.find(({ version }) => version.position === position) ?? inBase[0],
    );
    return [...inBase, ...(byRow.has(undefined) ? [undefined] : [])].flatMap(
      (base) => this.#replay(base, byRow.get(base) ?? []) ?? [],
    );
  }

  #replay(base: TracedRow | undefined, records: StoredVersion[]): TracedRow | undefined {
    const { rules } = this.context.reader;
    let winner: StoredVersion | undefined;
    let row = base;
    for (const record of records) {
      const { key } = record;
      const commit = record.commit ?? this.slice.time;
      if (winner && !rules.replacesInLog(record, winner)) {
        this.#tell(key, commit, "ignored", record, winner);
        continue;
      }
      winner = record;
      if (base && !rules.replacesBase(record, () => base.version.ordering)) {
        this.#tell(key, commit, row?.version === base.version ? "ignored" : "restored", record, base.version);
        row = base;
      } else {
        this.#tell(key, commit, record.deletes ? "deleted" : row ? "updated" : "inserted", record, row?.version);
        row = record.deletes
          ? undefined
          : { birth: row?.birth ?? { commit, isExact: true, fileId: this.group.fileId }, version: record };
      }
    }
    return row;
  }
}

/** Without meta columns only the ordering value tells two versions apart. */
const isSameVersion = (a: StoredVersion, b: StoredVersion): boolean =>
  (a.commit === b.commit || a.commit === null || b.commit === null) && compareOrdering(a.ordering, b.ordering) === 0;
