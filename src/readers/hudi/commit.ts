// Turns the metadata of a completed write into a `Commit`.
import {
  asAmount,
  asEntries,
  asFields,
  asListOfFields,
  asNonEmptyString,
  asStrings,
  type Fields,
  lastPathPart,
} from "../../core/json.js";
import { parseDataFileName } from "./data-files.js";
import type { Commit, DataFileName, Instant, WriteStat, WriteTotals } from "./model.js";

const SERVICE_NAMES = new Map([
  ["compact", "compaction"],
  ["log_compact", "logcompaction"],
  ["cluster", "clustering"],
]);

export function parseCommit(record: Fields): Commit {
  const stats: WriteStat[] = [];
  for (const [partition, written] of asEntries(record.partitionToWriteStats)) {
    for (const stat of asListOfFields(written)) stats.push(parseWriteStat(partition, stat));
  }
  const extra: Record<string, string> = {};
  for (const [key, value] of asEntries(record.extraMetadata)) if (typeof value === "string") extra[key] = value;
  return {
    operation: readOperationType(record),
    stats,
    replaced: asEntries(record.partitionToReplaceFileIds).flatMap(([partition, fileIds]) =>
      asStrings(fileIds).map((fileId) => ({ partition, fileId })),
    ),
    schema: asNonEmptyString(extra.schema),
    extra,
  };
}

/** Table version 3 files a compaction as `UNKNOWN`, with `compacted` set. */
export function readOperationType({ operationType, compacted }: Fields): string | null {
  const type = asNonEmptyString(operationType)?.toLowerCase();
  if (type && type !== "unknown") return type;
  return compacted === true ? "compact" : null;
}

/** The name that `Table.operation` returns for a write whose metadata has this operation type. */
export function operationName({ requestedAs }: Instant, type: string | null): string | null {
  if (requestedAs.endsWith("compaction")) return requestedAs;
  // An upgrade to layout 2 renames every pending `replacecommit` file to `clustering`, so the type goes first.
  if (type === null) return requestedAs === "clustering" ? requestedAs : null;
  return SERVICE_NAMES.get(type) ?? type;
}

/** Whether a commit is a compaction, clustering or indexing, which add no rows to the table. */
export const isService = ({ operation }: Commit): boolean =>
  SERVICE_NAMES.has(operation ?? "") || operation === "index";

export const fileKindOf = ({ path }: WriteStat): DataFileName["kind"] | undefined =>
  parseDataFileName(lastPathPart(path ?? ""))?.kind;

export function totalsOf({ stats }: Pick<Commit, "stats">): WriteTotals {
  const totals = { files: stats.length, bytes: 0, records: 0, inserts: 0, updates: 0, deletes: 0, errors: 0 };
  const partitions = new Set<string>();
  for (const stat of stats) {
    totals.bytes += stat.totalWriteBytes;
    totals.records += stat.numWrites;
    totals.inserts += stat.numInserts;
    totals.updates += stat.numUpdateWrites;
    totals.deletes += stat.numDeletes;
    totals.errors += stat.totalWriteErrors;
    partitions.add(stat.partition);
  }
  return { ...totals, partitions: partitions.size };
}

function parseWriteStat(partition: string, stat: Fields): WriteStat {
  const runtime = asFields(stat.runtimeStats);
  return {
    partition,
    fileId: asNonEmptyString(stat.fileId) ?? "",
    path: asNonEmptyString(stat.path),
    prevCommit: stat.prevCommit === "null" ? null : asNonEmptyString(stat.prevCommit),
    numWrites: asAmount(stat.numWrites) ?? 0,
    numInserts: asAmount(stat.numInserts) ?? 0,
    numUpdateWrites: asAmount(stat.numUpdateWrites) ?? 0,
    numDeletes: asAmount(stat.numDeletes) ?? 0,
    totalWriteErrors: asAmount(stat.totalWriteErrors) ?? 0,
    totalWriteBytes: asAmount(stat.totalWriteBytes) ?? 0,
    fileSizeInBytes: asAmount(stat.fileSizeInBytes),
    totalLogRecords: asAmount(stat.totalLogRecords) ?? 0,
    totalLogFilesCompacted: asAmount(stat.totalLogFilesCompacted) ?? 0,
    totalCorruptLogBlock: asAmount(stat.totalCorruptLogBlock) ?? 0,
    scanMs: asAmount(runtime.totalScanTime),
    createMs: asAmount(runtime.totalCreateTime),
    upsertMs: asAmount(runtime.totalUpsertTime),
  };
}
