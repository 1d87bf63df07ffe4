import { InputError } from "../../core/errors.js";
import { series } from "../../core/format.js";
import { type BundlePart, bundleParts } from "../../io/bundle.js";
import type { Entry, File, Folder } from "../../io/entry.js";
import { openListing } from "../../io/listing.js";
import { findTable, soleTableIn } from "./locate.js";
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
import { Reader } from "./reader.js";
import { storedTable } from "./stored-table.js";

export { fileKindOf, isService, operationName, totalsOf } from "./commit.js";
export { holdsData, parseDataFileName } from "./data-files.js";
export { groupKey } from "./file-groups.js";
export type * from "./model.js";
export { isCompleted, isCompletedWrite, isWrite } from "./timeline.js";

/**
 * A Hudi table of any version. It reads only what is asked, and once. A file that cannot be read gives `null` and a
 * line in `warnings`. Reads are limited in number, so ask for many at once: see `map`.
 */
export interface Table {
  readonly location: string;
  /** `null` when the input is a `.hoodie` folder with no table around it. */
  readonly root: Folder | null;
  readonly hoodie: Folder;
  /** `false` for a pasted listing: it has names, sizes and times, and every decoded value is `null`. */
  readonly hasContent: boolean;
  readonly properties: TableProperties;
  /** What could not be read so far, by name. Copy it into a report last. */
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

/** Whether an input is a table and nothing else: its root, its `.hoodie`, or an archive or a listing of either. */
export async function isTable(entry: Entry): Promise<boolean> {
  const folder = await folderOf(entry);
  return folder !== null && (await soleTableIn(folder, readerOf(entry))) !== null;
}

/** Opens the one table at or below an input. Throws an `InputError` when there is none, or more than one. */
export async function openTable(entry: Entry): Promise<Table> {
  const parts = await bundleParts(entry);
  if (parts) return tableInBundle(entry, parts);
  if (/^table-\d+\.json\.gz$/.test(entry.name) && entry.kind === "file") return openBundled(entry);
  const folder = await folderOf(entry);
  if (!folder) {
    throw new InputError(
      `${entry.location} is not a table. Give a table's folder, a tar or zip of it, or the output of \`aws s3 ls --recursive\`, \`hdfs dfs -ls -R\` or \`ls -laR\`.`,
    );
  }
  const reader = readerOf(entry);
  const table = await storedTable(await findTable(folder, reader), reader);
  if (!table.hasContent && (await table.instants()).length === 0) {
    throw new InputError(
      `${entry.location} lists no instants. From Hudi 1.0 they are in .hoodie/timeline: list with \`--recursive\` or \`-R\`.`,
    );
  }
  return table;
}

async function tableInBundle({ location }: Entry, parts: BundlePart[]): Promise<Table> {
  const files = parts.flatMap(({ kind, file }) => (kind === "table" ? file : []));
  const [file, another] = files;
  if (!file) throw new InputError(`${location} is a bundle with no table in it.`);
  if (!another) return openBundled(file);
  const tables = series(files.map((each) => each.location));
  throw new InputError(`${location} holds more than one table: ${tables}. Give one of them.`);
}

const openBundled = async (file: File): Promise<Table> => (await import("./bundled.js")).openBundledTable(file);

const folderOf = async (entry: Entry): Promise<Folder | null> => (entry.kind === "folder" ? entry : openListing(entry));

const readerOf = (entry: Entry): Reader =>
  entry.kind === "folder" ? new Reader(entry.remote, true) : new Reader(false, false);
