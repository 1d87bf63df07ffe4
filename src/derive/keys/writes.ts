// What the timeline says about the commits that wrote a table's rows.
import { groupBy, maxBy, memoize, sum } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import type { EpochMs } from "../../core/units.js";
import { parseCommit } from "../../readers/hudi/commit.js";
import {
  type FileGroupId,
  fileKindOf,
  groupKey,
  type Instant,
  isCompletedWrite,
  isService,
  operationName,
  type Table,
  type WriteStat,
} from "../../readers/hudi/table.js";

/** The newest archived commits that are read to learn which commits inserted into a file group. */
const MOST_ARCHIVED = 500;

export interface Write {
  time: string;
  instant: Instant;
  /** `upsert`, `bulk_insert`, `clustering`, ...; `null` if the commit does not say. */
  operation: string | null;
  isService: boolean;
  /** By `groupKey`. */
  stats: Map<string, WriteStat[]>;
  replaced: FileGroupId[];
  inserts: number;
  /** Whether it wrote only base files and updated no row, so that every row with its time was new. */
  onlyInserted: boolean;
  /**
   * The earliest time at which the write can have ended. This is its end if the timeline has that, and otherwise its
   * start plus its longest task.
   */
  ranUntil: EpochMs | null;
}

const onlyInserts = (stat: WriteStat): boolean => stat.numUpdateWrites === 0 && fileKindOf(stat) === "base";

export class Writes {
  constructor(readonly table: Table) {}

  readonly #active = lazy(async () => byTime(await this.table.instants()));
  readonly #archived = lazy(async () => byTime(await this.table.archivedInstants()));

  /** A completed write, active or archived. `null` if the timeline lacks it, or its metadata cannot be read. */
  readonly at = memoize(async (time: string): Promise<Write | null> => {
    const instant = (await this.#active()).get(time) ?? (await this.#archived()).get(time);
    const commit = instant && (await this.table.commit(instant));
    if (!commit) return null;
    const taskMs = (stat: WriteStat): number => Math.max(stat.createMs ?? 0, stat.upsertMs ?? 0);
    const longest = maxBy(commit.stats, taskMs);
    return {
      time,
      instant,
      operation: operationName(instant, commit.operation),
      isService: isService(commit) || instant.requestedAs.endsWith("compaction"),
      stats: groupBy(commit.stats, groupKey),
      replaced: commit.replaced,
      inserts: commit.stats.reduce((total, { numInserts }) => total + numInserts, 0),
      onlyInserted: commit.stats.every(onlyInserts),
      ranUntil: instant.end ?? (instant.start && instant.start + (longest ? taskMs(longest) : 0)),
    };
  });

  /** Whether the timeline reaches back past this time and has no completed write at it. */
  async neverCompleted(time: string): Promise<boolean> {
    if ((await this.#active()).has(time)) return false;
    const archived = await this.#archived();
    return !archived.has(time) && [...archived.keys()].some((other) => other < time);
  }

  /**
   * How many updates a commit sent to a group's base file, and how many of them lost. A losing update is stored nowhere,
   * so this compares the commit's plan with its result. Both are 0 if the timeline lacks either.
   */
  async updatesSentTo(time: string, group: FileGroupId): Promise<{ sent: number; lost: number }> {
    const write = await this.at(time);
    const inflight = write && (await this.table.record(write.instant, "inflight"));
    if (!inflight) return { sent: 0, lost: 0 };
    const planned = parseCommit(inflight).stats.filter((stat) => groupKey(stat) === groupKey(group));
    const sent = sum(planned, ({ numUpdateWrites }) => numUpdateWrites);
    const applied = sum(write.stats.get(groupKey(group)) ?? [], (stat) => stat.numUpdateWrites + stat.numDeletes);
    return { sent, lost: Math.max(0, sent - applied) };
  }

  /** Whether every row that this commit put in the group, or in the groups that were clustered into it, was new. */
  async onlyInsertedInto(time: string, group: FileGroupId): Promise<boolean> {
    const write = await this.at(time);
    if (!write || write.isService) return false;
    return write.onlyInserted || (write.stats.get(groupKey(group))?.every(onlyInserts) ?? false);
  }

  /**
   * The commits that brought new keys into a group, or into the groups that were clustered into it. `null` when the timeline
   * does not reach back to the group's first file. The archive is read only if `searchesArchive`.
   */
  async insertersInto(group: FileGroupId, searchesArchive: boolean): Promise<Write[] | null> {
    const writesByGroup = await (searchesArchive ? this.#allByGroup() : this.#activeByGroup());
    const inserters = new Set<Write>();
    const keys = new Set([groupKey(group)]);
    for (const key of keys) {
      const writes = writesByGroup.get(key) ?? [];
      if (!writes[0]?.stats.get(key)?.some(({ prevCommit }) => prevCommit === null)) return null;
      for (const write of writes) {
        // Under the bucket index, a log file can receive new keys without counting them as inserts.
        const mayInsert = (stat: WriteStat): boolean =>
          stat.numInserts > 0 || (fileKindOf(stat) === "log" && bucketNumber(stat) !== null);
        if (!write.isService && write.stats.get(key)?.some(mayInsert)) inserters.add(write);
        if (write.operation !== "clustering") continue;
        for (const input of write.replaced) if (input.partition === group.partition) keys.add(groupKey(input));
      }
    }
    return [...inserters];
  }

  readonly #activeByGroup = lazy(async () => this.#byGroup([...(await this.#active()).keys()]));
  readonly #allByGroup = lazy(async () =>
    this.#byGroup([...[...(await this.#archived()).keys()].slice(-MOST_ARCHIVED), ...(await this.#active()).keys()]),
  );

  async #byGroup(times: string[]): Promise<Map<string, Write[]>> {
    const writes = new Map<string, Write[]>();
    for (const write of await this.table.map(times, this.at)) {
      for (const key of write?.stats.keys() ?? []) {
        if (!writes.has(key)) writes.set(key, []);
        writes.get(key)?.push(write as Write);
      }
    }
    return writes;
  }
}

const byTime = (instants: Instant[]): Map<string, Instant> =>
  new Map(instants.filter(isCompletedWrite).map((instant) => [instant.time, instant]));

/** The bucket index starts a file id with the bucket's number in eight digits. */
export function bucketNumber({ fileId }: Pick<FileGroupId, "fileId">): number | null {
  return /^000\d{5}-/.test(fileId) ? Number(fileId.slice(0, 8)) : null;
}

export const skipsLookup = ({ operation }: Write): boolean => /^(insert|bulk_insert|bootstrap)/.test(operation ?? "");

export function overlap(a: Write, b: Write): boolean {
  const [first, second] = a.time < b.time ? [a, b] : [b, a];
  return second.instant.start !== null && first.ranUntil !== null && second.instant.start < first.ranUntil;
}
