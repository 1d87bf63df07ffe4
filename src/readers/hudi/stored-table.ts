// The implementation of `Table`, which reads a table's files from a `Folder`.
import { lazy } from "../../core/data.js";
import type { Fields } from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { File, Folder } from "../../io/entry.js";
import { Archive } from "./archive.js";
import { inferClock } from "./clock.js";
import { isService, operationName, parseCommit, readOperationType } from "./commit.js";
import { partitionOf, walkPartitions } from "./data-files.js";
import { buildFileGroups, readVisibility } from "./file-groups.js";
import type { TableLocation } from "./locate.js";
import type {
  Clock,
  Commit,
  CommitSchema,
  FileGroup,
  Instant,
  Partition,
  Result,
  ServicePlan,
  State,
  TableProperties,
} from "./model.js";
import { archiveFolder, readProperties, timelineFolder } from "./properties.js";
import type { Reader } from "./reader.js";
import { DEEPEST, isTooDeep, parseExactly, readRecord } from "./records.js";
import { parsePlan, parseResult } from "./services.js";
import { readHeartbeats, readMarkers, readSchemaHistory } from "./side-files.js";
import type { Table } from "./table-interface.js";
import {
  type ArchivedTransition,
  byTime,
  instantKey,
  isCompleted,
  isCompletedWrite,
  isWrite,
  parseInstants,
} from "./timeline.js";

/**
 * Decoded timeline files are cached until this many bytes have been read. The local limit is low because a local file
 * is cheaper to read again than to keep.
 */
const KEPT_BYTES = { remote: 32 * MIB, local: MIB };

/** Parts of a table that were stored already decoded, and stand in for Hudi's own files. */
export interface DecodedParts {
  archive?: (() => Promise<ArchivedTransition[]>) | undefined;
  listing?: Table["decodedListing"];
}

export async function openStoredTable(
  place: TableLocation,
  reader: Reader,
  decoded: DecodedParts = {},
): Promise<Table> {
  return new StoredTable(place.root, place.hoodie, await readProperties(place.hoodie, reader), reader, decoded);
}

class StoredTable implements Table {
  readonly location: string;
  readonly hasContent: boolean;
  readonly warnings: string[];
  readonly decodedListing: Table["decodedListing"];
  readonly #reader: Reader;
  readonly #archive: Archive;
  readonly #records = new Map<File, Promise<Fields | null>>();
  #keptBytes = 0;

  constructor(
    readonly root: Folder | null,
    readonly hoodie: Folder,
    readonly properties: TableProperties,
    reader: Reader,
    { archive, listing }: DecodedParts,
  ) {
    this.location = (root ?? hoodie).location;
    this.hasContent = reader.hasContent;
    this.warnings = reader.warnings;
    this.#reader = reader;
    this.#archive = new Archive(archiveFolder(hoodie, properties), reader, () => this.instants(), archive);
    this.decodedListing = listing;
  }

  readonly #timeline = lazy(async () => {
    const instants = parseInstants(await this.#reader.files(timelineFolder(this.hoodie, this.properties)));
    const clock = inferClock(this.properties, instants, this.hasContent);
    for (const instant of instants) clock.place(instant);
    return { instants, clock };
  });

  readonly #visibility = lazy(() => readVisibility(this));
  readonly markers = lazy(() => readMarkers(this.hoodie, this.#reader));
  readonly heartbeats = lazy(() => readHeartbeats(this.hoodie, this.#reader));
  readonly schemaHistory = lazy(() => readSchemaHistory(this.hoodie, this.#reader));

  readonly metadataTable = lazy(async () => {
    const root = this.hoodie.folder("metadata");
    const hoodie = root.folder(".hoodie");
    return (await this.#reader.list(hoodie)).length > 0 ? openStoredTable({ root, hoodie }, this.#reader) : null;
  });

  async instants(): Promise<Instant[]> {
    return (await this.#timeline()).instants;
  }

  async clock(): Promise<Clock> {
    return (await this.#timeline()).clock;
  }

  async archivedInstants(since?: string): Promise<Instant[]> {
    const [{ instants, clock }, archived] = await Promise.all([this.#timeline(), this.#archive.instants(since)]);
    for (const instant of archived) clock.place(instant);
    // Archival writes before it deletes, so one that was interrupted leaves an instant in both places.
    const active = new Set(instants.map(instantKey));
    return archived.filter((instant) => !active.has(instantKey(instant)));
  }

  async allInstants(since?: string): Promise<Instant[]> {
    const [archived, active] = await Promise.all([this.archivedInstants(since), this.instants()]);
    return [...archived, ...active].sort(byTime);
  }

  async commit(instant: Instant): Promise<Commit | null> {
    const record = isCompletedWrite(instant) ? await this.#content(instant, "completed") : null;
    return record && parseCommit(record);
  }

  async plan(instant: Instant): Promise<ServicePlan | null> {
    if (!instant.archived && ["commit", "deltacommit"].includes(instant.requestedAs)) return null;
    // Layout 0 renames one file from state to state.
    const record = await this.#content(instant, instant.files.requested || instant.archived ? "requested" : "inflight");
    return record && parsePlan(instant.action, record);
  }

  async result(instant: Instant): Promise<Result | null> {
    const record = isCompleted(instant) && !isWrite(instant) ? await this.#content(instant, "completed") : null;
    return record && parseResult(instant.action, record);
  }

  async record(instant: Instant, state: State): Promise<Fields | null> {
    const file = instant.files[state];
    const record = await (file
      ? this.#reader.attempt(file, () => readRecord(file, this.#reader.avro, parseExactly))
      : this.#content(instant, state));
    if (isTooDeep(record)) {
      this.#reader.warn(`The ${state} record of ${instant.time} is nested more than ${DEEPEST} levels deep`);
      return null;
    }
    return record && Object.keys(record).length > 0 ? record : null;
  }

  async operation(instant: Instant): Promise<string | null> {
    const { requestedAs } = instant;
    if (!isWrite(instant) || requestedAs.endsWith("compaction")) return requestedAs;
    if (!isCompleted(instant) && (await this.plan(instant))?.kind === "clustering") return "clustering";
    return operationName(instant, readOperationType((await this.#content(instant, instant.state)) ?? {}));
  }

  map<T, R>(items: readonly T[], visit: (item: T) => Promise<R>): Promise<R[]> {
    return this.#reader.map(items, visit);
  }

  async schema(): Promise<CommitSchema | null> {
    for (const instant of (await this.instants()).toReversed()) {
      const schema = await this.#schemaOf(instant);
      if (schema) return { time: instant.time, schema };
    }
    const schema = this.properties.values.get("hoodie.table.create.schema");
    return schema ? { time: null, schema } : null;
  }

  async schemaChanges(): Promise<CommitSchema[]> {
    const distinct = new Map<string, string>();
    const written = await this.map(await this.instants(), async (instant) => {
      const schema = await this.#schemaOf(instant);
      if (schema && !distinct.has(schema)) distinct.set(schema, schema);
      return schema ? [{ time: instant.time, schema: distinct.get(schema) ?? schema }] : [];
    });
    return written.flat().filter(({ schema }, index, all) => schema !== all[index - 1]?.schema);
  }

  async *partitions(): AsyncIterable<Partition> {
    if (this.root) yield* walkPartitions(this.root);
  }

  async partition(path: string): Promise<Partition> {
    const folder = path === "" ? this.root : this.root?.folder(path);
    const entries = folder && !path.split("/").includes("..") ? await this.#reader.listOnce(folder) : [];
    return partitionOf(
      path,
      entries.filter((entry) => entry.kind === "file"),
    );
  }

  async fileGroups(partition: Partition): Promise<FileGroup[]> {
    return buildFileGroups(partition, await this.#visibility());
  }

  async #schemaOf(instant: Instant): Promise<string | null> {
    const commit = await this.commit(instant);
    // As in Hudi's `TableSchemaResolver`: a service writes with the schema that it found when it was planned.
    return commit && !isService(commit) ? commit.schema : null;
  }

  /**
   * The decoded file of one state of an instant. An empty file gives no fields, and one that is absent or unreadable
   * gives `null`.
   */
  async #content(instant: Instant, state: State): Promise<Fields | null> {
    if (instant.archived) return this.#archive.record(instant, state);
    const file = instant.files[state];
    if (!file || !this.hasContent) return null;
    if (file.size === 0) return {};
    const kept = this.#records.get(file);
    if (kept) return kept;
    const record = this.#reader.attempt(file, () => readRecord(file, this.#reader.avro));
    this.#keptBytes += file.size ?? 0;
    if (this.#keptBytes <= KEPT_BYTES[this.hoodie.remote ? "remote" : "local"]) this.#records.set(file, record);
    return record;
  }
}
