// Reads a table's recent history from its timeline and its metadata table. The data folders are never listed.
import { groupBy, present, sum, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Bytes, Millis } from "../../core/units.js";
import { readMetadataListing } from "../../readers/hudi/metadata/files.js";
import { type Instant, type Table, totalsOf, type WriteStat } from "../../readers/hudi/table.js";
import { type CommitDigest, ingests, type TableHistory } from "./history.js";
import { LiveFiles } from "./live-files.js";
import { type ActiveTimeline, activeTimeline, oncePerTable } from "./timeline.js";

/** Enough to see how the table is written now. It bounds the reads on a long timeline. */
const RECENT_COMMITS = 50;

export const readHistory = oncePerTable(async (table): Promise<TableHistory> => {
  const { location, properties } = table;
  const [timeline, metadata] = await Promise.all([activeTimeline(table), table.metadataTable()]);
  const { instants, writes } = timeline;
  const [recent, listed, retainedMs, recordIndex, compaction, schema, versions] = await Promise.all([
    readCommits(table, writes.slice(-RECENT_COMMITS)),
    metadata && countPartitions(table, metadata),
    readRetention(timeline),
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
});

async function readCommits(table: Table, instants: Instant[]): Promise<Pick<TableHistory, "commits" | "baseFiles">> {
  const live = new LiveFiles();
  const commits = await table.map(instants, async (instant): Promise<CommitDigest | null> => {
    const commit = await table.commit(instant);
    if (!commit) return null;
    const { time } = instant;
    const { operation } = commit;
    return {
      time,
      operation,
      ingests: ingests(instant, operation),
      logFiles: live.add(time, commit).filter(({ isBase }) => !isBase).length,
      spread: insertsByPartition(commit.stats),
      ...totalsOf(commit),
    };
  });
  const baseFiles = live
    .files()
    .filter(({ isBase }) => isBase)
    .map((file) => ({ ...file, time: file.commit }));
  return { commits: commits.filter(present), baseFiles };
}

function insertsByPartition(stats: WriteStat[]): string {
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

async function readRetention({ table, lastClean }: ActiveTimeline): Promise<Millis | null> {
  const { instant: clean, result } = (await lastClean()) ?? {};
  if (!clean?.start || !result?.earliestRetained) return null;
  const earliest = (await table.clock()).epochOf(result.earliestRetained);
  return earliest === null ? null : clean.start - earliest;
}

async function readRecordIndex(metadata: Table): Promise<Bytes[]> {
  const groups = await metadata.fileGroups(await metadata.partition("record_index"));
  return groups.map(({ latest }) => latest?.base?.file.size ?? 0);
}

async function readCompaction(table: Table, instants: readonly Instant[]): Promise<TableHistory["compaction"]> {
  const instant = instants.findLast(({ requestedAs }) => requestedAs === "compaction");
  const plan = instant && (await table.plan(instant));
  if (!instant || plan?.kind !== "compaction") return null;
  return { time: instant.time, slices: plan.slices.length, ioBytes: plan.ioBytes };
}
