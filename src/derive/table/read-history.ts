// Reads the timeline and the metadata table. Storage is never walked.
import { groupBy, present, sum, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Bytes, Millis } from "../../core/units.js";
import { readMetadataListing } from "../../readers/hudi/metadata/files.js";
import {
  groupKey,
  type Instant,
  isCompleted,
  isCompletedWrite,
  type Table,
  totalsOf,
  type WriteStat,
} from "../../readers/hudi/table.js";
import { type BaseFile, type CommitDigest, ingests, type TableHistory } from "./history.js";

/** Enough to see how the table is written now. It bounds the reads on a long timeline. */
const RECENT_COMMITS = 50;

export async function readHistory(table: Table): Promise<TableHistory> {
  const { location, properties } = table;
  const [instants, metadata] = await Promise.all([table.instants(), table.metadataTable()]);
  const [recent, listed, retainedMs, recordIndex, compaction, schema, versions] = await Promise.all([
    readCommits(table, instants.filter(isCompletedWrite).slice(-RECENT_COMMITS)),
    metadata && countPartitions(table, metadata),
    readRetention(table, instants),
    metadata && properties.metadataPartitions.includes("record_index") ? readRecordIndex(metadata) : [],
    readCompaction(table, instants),
    table.schema(),
    table.schemaHistory(),
  ]);
  return {
    location,
    properties,
    instants,
    ...recent,
    partitions: listed ?? unique(recent.baseFiles.map(({ partition }) => partition)).length,
    retainedMs,
    recordIndex,
    compaction,
    columns: Array.from(schema?.schema.matchAll(/"name"\s?:\s?"([^"]*)"/g) ?? [], ([, name = ""]) => name),
    schemaHistoryStart: versions[0]?.time ?? null,
  };
}

async function readCommits(table: Table, instants: Instant[]): Promise<Pick<TableHistory, "commits" | "baseFiles">> {
  const files = new Map<string, BaseFile>();
  const replaced = new Set<string>();
  const commits = await table.map(instants, async (instant): Promise<CommitDigest | null> => {
    const commit = await table.commit(instant);
    if (!commit) return null;
    const { time } = instant;
    for (const group of commit.replaced) replaced.add(groupKey(group));
    const based = commit.stats.filter(isBaseFile);
    for (const { partition, fileId, fileSizeInBytes, totalWriteBytes, numWrites } of based) {
      const group = groupKey({ partition, fileId });
      const file = { partition, time, bytes: fileSizeInBytes ?? totalWriteBytes, records: numWrites };
      if (time > (files.get(group)?.time ?? "")) files.set(group, file);
    }
    const { operation } = commit;
    return {
      time,
      operation,
      ingests: ingests(instant, operation),
      logFiles: commit.stats.length - based.length,
      spread: spreadOf(commit.stats),
      ...totalsOf(commit),
    };
  });
  const live = [...files].filter(([group]) => !replaced.has(group)).map(([, file]) => file);
  return { commits: commits.filter(present), baseFiles: live };
}

const isBaseFile = ({ path }: WriteStat): boolean => path !== null && !path.includes(".log.");

function spreadOf(stats: WriteStat[]): string {
  const partitions = [...groupBy(stats, ({ partition }) => partition)];
  return String(partitions.map(([partition, own]) => `${partition}=${sum(own, (stat) => stat.numInserts)}`).sort());
}

async function countPartitions(table: Table, metadata: Table): Promise<number | null> {
  try {
    return (await readMetadataListing(table, metadata))?.partitions.size ?? null;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    table.warnings.push(error.message);
    return null;
  }
}

async function readRetention(table: Table, instants: Instant[]): Promise<Millis | null> {
  const clean = instants.findLast((instant) => instant.action === "clean" && isCompleted(instant));
  const result = clean && (await table.result(clean));
  if (!clean?.start || result?.kind !== "clean" || !result.earliestRetained) return null;
  const earliest = (await table.clock()).epochOf(result.earliestRetained);
  return earliest === null ? null : clean.start - earliest;
}

async function readRecordIndex(metadata: Table): Promise<Bytes[]> {
  const groups = await metadata.fileGroups(await metadata.partition("record_index"));
  return groups.map(({ latest }) => latest?.base?.file.size ?? 0);
}

async function readCompaction(table: Table, instants: Instant[]): Promise<TableHistory["compaction"]> {
  const instant = instants.findLast(({ requestedAs }) => requestedAs === "compaction");
  const plan = instant && (await table.plan(instant));
  if (!instant || plan?.kind !== "compaction") return null;
  return { time: instant.time, slices: plan.slices.length, ioBytes: plan.ioBytes };
}
