import type { Bytes } from "../../core/units.js";
import type { Folder } from "../../io/entry.js";
import type {
  Clock,
  Commit,
  CommitSchema,
  FileGroup,
  Heartbeat,
  Instant,
  Markers,
  Partition,
  Result,
  SchemaVersion,
  ServicePlan,
  State,
  TableProperties,
} from "./model.js";

/**
 * A Hudi table of any version. It reads only what is asked for, and caches it. A file that cannot be read gives `null`
 * and a line in `warnings`. The table limits how many reads run at one time, so it is safe and quickest to ask for many
 * together, through `map`.
 */
export interface Table {
  readonly location: string;
  /** `null` when the input is a `.hoodie` folder with no table around it. */
  readonly root: Folder | null;
  readonly hoodie: Folder;
  /** `false` for a pasted listing: it has names, sizes and times, and every decoded value is `null`. */
  readonly hasContent: boolean;
  readonly properties: TableProperties;
  /** Set when the metadata table's listing was stored already decoded, so that its files need not be read. */
  readonly decodedListing?: (() => Promise<MetadataListing>) | undefined;
  /** Names each file that could not be read so far. Copy it into a report only after all reading is done. */
  readonly warnings: string[];

  /** The active timeline, by requested time. */
  instants(): Promise<Instant[]>;
  /** The archived timeline, by requested time; with `since`, only files that can hold that time or later are read. */
  archivedInstants(since?: string): Promise<Instant[]>;
  /** The archived and the active timeline together. */
  allInstants(since?: string): Promise<Instant[]>;
  clock(): Promise<Clock>;

  /** The metadata of a completed write, active or archived. An empty file is a commit that wrote nothing. */
  commit(instant: Instant): Promise<Commit | null>;
  /** What a service set out to do. `null` for a plain write or an overwrite. */
  plan(instant: Instant): Promise<ServicePlan | null>;
  /** What a completed clean, rollback, restore, savepoint or index build did. */
  result(instant: Instant): Promise<Result | null>;
  /** The content of one state's file under Hudi's own field names. `null` if it is empty, absent or unreadable. */
  record(instant: Instant, state: State): Promise<Record<string, unknown> | null>;
  /** `upsert`, `insert_overwrite`, `compaction`, `clustering`, `clean`, ...; `null` for a write that does not say. */
  operation(instant: Instant): Promise<string | null>;
  /** `Promise.all(items.map(visit))`, a few at a time, so that thousands of commits are never in memory together. */
  map<T, R>(items: readonly T[], visit: (item: T) => Promise<R>): Promise<R[]>;

  /** The current schema: that of the newest write that has one, else the one that the table was created with. */
  schema(): Promise<CommitSchema | null>;
  /** Each active write whose schema differs from the one before, oldest first. Reads every commit. */
  schemaChanges(): Promise<CommitSchema[]>;
  /** The versions in `.hoodie/.schema`, oldest first. Empty without schema-on-read. */
  schemaHistory(): Promise<SchemaVersion[]>;
  markers(): Promise<Markers[]>;
  heartbeats(): Promise<Heartbeat[]>;
  /** Shares this table's `warnings`. */
  metadataTable(): Promise<Table | null>;

  /** Every folder with data files or a partition marker, from one walk of storage. Not cached. */
  partitions(): AsyncIterable<Partition>;
  /** One folder, from one listing. Not cached. */
  partition(path: string): Promise<Partition>;
  /** A partition's files in groups and slices, by Hudi's rules. */
  fileGroups(partition: Partition): Promise<FileGroup[]>;
}

/** What the metadata table says is on storage. Reading it throws an `InputError` that names a damaged file. */
export interface MetadataListing {
  /** The root of an unpartitioned table is `""`. */
  partitions: Set<string>;
  /** The names and sizes of each partition's files. Ask for many at once: every call unpacks blocks anew. */
  filesOf(partitions: readonly string[]): Promise<Map<string, Map<string, Bytes>>>;
}
