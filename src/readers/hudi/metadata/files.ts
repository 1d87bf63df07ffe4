// The metadata table's `files` partition: one record names the partitions, and one for each partition names its files.
import { describeError, InputError } from "../../../core/errors.js";
import { asAmount, asEntries, asFields, asNonEmptyString } from "../../../core/json.js";
import { type Bytes, MIB } from "../../../core/units.js";
import type { File, Range } from "../../../io/entry.js";
import { readWhole } from "../../../io/memory.js";
import { Avro } from "../avro.js";
import { type LogBlock, logBlocks, splitAvroDatums } from "../log-blocks.js";
import type { FileSlice } from "../model.js";
import { readDeletes } from "../rows/delete-blocks.js";
import type { MetadataListing, Table } from "../table-interface.js";
import { isCompleted } from "../timeline.js";
import { type ByteSource, bufferSource, openHFile, UnsupportedHFileError } from "./hfile.js";

export type { MetadataListing };

/**
 * A file could not be fetched, or is too new or too large for this reader. Unlike the other errors from this module, it
 * does not suggest that the table is damaged.
 */
export class UnavailableError extends InputError {
  override name = "UnavailableError";
}

const ALL_PARTITIONS = "__all_partitions__";
const ROOT_PARTITION = ".";
/** Up to here one request for the whole file is quicker than several for its trailer, index and blocks. */
const READ_WHOLE = 2 * MIB;
/** Before this version a delete block is Kryo, and `files` has only empty ones. */
const AVRO_DELETES = 3;

/**
 * A base file or a log block, as a function that returns the records that it has for the keys. The record of a key that
 * it deletes is `null`.
 */
type Layer = (keys: readonly string[]) => Promise<Iterable<[key: string, record: unknown]>>;

/** `null` when the metadata table has no `files` partition. */
export async function readMetadataListing(data: Table, metadata: Table): Promise<MetadataListing | null> {
  if (data.decodedListing) return data.decodedListing();
  const [groups, isValid] = await Promise.all([
    metadata.partition("files").then((partition) => metadata.fileGroups(partition), unavailable),
    makeValidityTest(data, metadata),
  ]);
  const slices = groups.flatMap(({ latest }) => latest ?? []);
  if (slices.length === 0) return null;
  const avro = new Avro();
  const layers = (await Promise.all(slices.map((slice) => readLayers(slice, metadata, isValid, avro)))).flat();
  const keys = (await merge(layers, [ALL_PARTITIONS])).get(ALL_PARTITIONS)?.keys() ?? [];
  const partitions = new Set([...keys].map((key) => (key === ROOT_PARTITION ? "" : key)));
  return {
    partitions,
    async filesOf(wanted) {
      const records = await merge(layers, wanted.filter((path) => partitions.has(path)).map(partitionKey));
      return new Map(wanted.map((path) => [path, records.get(partitionKey(path)) ?? new Map()]));
    },
  };
}

const partitionKey = (partition: string): string => partition || ROOT_PARTITION;

/** The metadata table commits first, so a block counts only if neither table has its instant pending. */
async function makeValidityTest(data: Table, metadata: Table): Promise<(time: string) => boolean> {
  const instants = await Promise.all([data.instants(), metadata.instants()]);
  const pending = instants.flat().filter((instant) => !isCompleted(instant) && instant.action !== "savepoint");
  const times = new Set(pending.map(({ time }) => time));
  return (time) => !times.has(time);
}

async function readLayers(
  slice: FileSlice,
  metadata: Table,
  isValid: (time: string) => boolean,
  avro: Avro,
): Promise<Layer[]> {
  const base = slice.base?.file;
  const [bases, logs] = await Promise.all([
    base ? [await openLayer(base, async () => hfileLayer(await hfileSource(base), undefined, avro))] : [],
    metadata.map(slice.logs, ({ file }) => withFileNameInErrors(file, () => readBlocks(file))),
  ]);
  const live = withoutRolledBack(logs.flat()).filter(({ block }) => isValid(block.header.instant ?? ""));
  return [
    ...bases,
    ...(await Promise.all(live.map(({ file, block }) => openLayer(file, () => blockLayer(block, avro))))),
  ];
}

interface StoredBlock {
  file: File;
  block: LogBlock;
}

async function readBlocks(file: File): Promise<StoredBlock[]> {
  if (!file.name.startsWith("."))
    throw new UnavailableError("the native log files of table version 10 are not supported");
  // Hudi's reader passes over a corrupt block too. Log compaction only repeats blocks that are still there.
  return [...logBlocks(await readBytes(file))]
    .filter(({ type, header }) => type !== "corrupt" && !header.compactedBlockTimes)
    .map((block) => ({ file, block }));
}

/** A rollback's command block cancels its target's blocks that come before it; a retry may add more afterwards. */
function withoutRolledBack(blocks: StoredBlock[]): StoredBlock[] {
  const cancelled = new Set<string | undefined>();
  const kept = blocks.toReversed().filter(({ block: { type, header } }) => {
    if (type === "command") cancelled.add(header.targetInstant);
    return type !== "command" && !cancelled.has(header.instant);
  });
  return kept.reverse();
}

async function blockLayer(block: LogBlock, avro: Avro): Promise<Layer> {
  const { type, content, header } = block;
  if (type === "hfile") return hfileLayer(bufferSource(content), header.schema, avro);
  const entries: [string, unknown][] = [];
  if (type === "avro") {
    for (const record of splitAvroDatums(block).map(avro.decoder(header.schema ?? ""))) {
      entries.push([asNonEmptyString(asFields(record).key) ?? "", record]);
    }
  } else if (type !== "delete") throw new InputError(`a ${type} block does not belong in the metadata table`);
  else if (content.length > 8 && content.readInt32BE() >= AVRO_DELETES) {
    for (const { key } of readDeletes(block, avro)) entries.push([key, null]);
  }
  return async (keys) => {
    const wanted = new Set(keys);
    return entries.filter(([key]) => wanted.has(key));
  };
}

async function hfileLayer(source: ByteSource, blockSchema: string | undefined, avro: Avro): Promise<Layer> {
  const hfile = await openHFile(source);
  const schema = blockSchema ?? hfile.info.get("schema")?.toString() ?? "";
  return async (keys) => [...(await hfile.get(keys))].map(([key, value]) => [key, avro.decoder(schema)(value)]);
}

async function hfileSource(file: File): Promise<ByteSource> {
  const size = file.size ?? 0;
  return size > READ_WHOLE ? { size, read: (range) => readBytes(file, range) } : bufferSource(await readBytes(file));
}

function readBytes(file: File, range?: Range): Promise<Buffer> {
  return (range ? file.read(range) : readWhole(file)).catch(unavailable);
}

const unavailable = (error: unknown): Promise<never> => Promise.reject(new UnavailableError(describeError(error)));

async function openLayer(file: File, open: () => Promise<Layer>): Promise<Layer> {
  const layer = await withFileNameInErrors(file, open);
  return (keys) => withFileNameInErrors(file, () => layer(keys));
}

async function withFileNameInErrors<T>(file: File, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof UnavailableError) throw error;
    const message = `${file.location} cannot be read: ${describeError(error)}`;
    throw error instanceof UnsupportedHFileError ? new UnavailableError(message) : new InputError(message);
  }
}

/**
 * Applies the layers in order. Each record adds file names to its key's set, or removes them. A log file that grew is
 * recorded again with its new size.
 */
async function merge(layers: Layer[], keys: readonly string[]): Promise<Map<string, Map<string, Bytes>>> {
  const merged = new Map<string, Map<string, Bytes>>();
  for (const layer of layers) {
    for (const [key, record] of await layer(keys)) {
      const names = (record !== null && merged.get(key)) || new Map<string, Bytes>();
      merged.set(key, names);
      for (const [name, info] of asEntries(asFields(record).filesystemMetadata)) {
        const { isDeleted, size } = asFields(info);
        if (isDeleted) names.delete(name);
        else names.set(name, Math.max(asAmount(size) ?? 0, names.get(name) ?? 0));
      }
    }
  }
  return merged;
}
