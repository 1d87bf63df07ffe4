// Where a write's time went, from the moments at which it left a file on storage.
import { groupBy, maxBy } from "../../core/collections.js";
import { series } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import { type EpochMs, type Interval, MIB, SECOND } from "../../core/units.js";
import type { Commit, Instant, Table } from "../../readers/hudi/table.js";
import { ZONE_STEP } from "../../readers/hudi/zone.js";

/** A commit that wrote to more partitions than this is not timed, because each partition costs a listing. */
const MOST_PARTITIONS = 200;
/** S3 dates a multipart upload from its start. This is S3A's default part size. */
const MULTIPART_BYTES = 64 * MIB;

export interface InstantStep extends Interval {
  /** Several parts are named together where storage does not show the boundary between them. */
  name: string;
}

/**
 * Divides an instant's time into steps. The result is empty where modification times cannot be trusted, which is on a
 * copy of the table and for an archived instant.
 */
export async function findInstantSteps(table: Table, instant: Instant, commit: Commit | null): Promise<InstantStep[]> {
  const { start, inflightAt, end } = instant;
  if (start === null || inflightAt === null || end === null || instant.action === "savepoint") return [];
  const requestedAt = instant.files.requested?.modified;
  const inflightFile = instant.files.inflight?.modified ?? inflightAt;
  /** The times in a zip can be off by a zone's offset, which the inflight file shows. */
  const shift = Math.round((inflightAt - inflightFile) / ZONE_STEP) * ZONE_STEP;
  const at = (modified: EpochMs | null | undefined): EpochMs | null => (modified ? modified + shift : null);
  const isPlanned = (instant.files.requested?.size ?? 0) > 0 && (await table.plan(instant)) !== null;
  const milestones: [name: string, end: EpochMs | null][] = isPlanned
    ? [
        ["plan", at(requestedAt)],
        ["wait to run", inflightAt],
      ]
    : [["prepare the write", inflightAt]];

  const written = commit && at(await lastDataFile(table, commit));
  milestones.push(commit ? ["write data files", written] : ["run", null]);
  const update = (await (await table.metadataTable())?.instants())?.find(({ time }) => time === instant.time)?.files;
  if (update) {
    const begun = at(update.requested?.modified);
    // From table version 9 the metadata table's commit opens before the data is written.
    const mayOverlap = (table.properties.version ?? 0) >= 9 && commit !== null && written === null;
    if (commit) milestones.push(["collect results", mayOverlap ? null : begun]);
    else milestones.splice(-1, 1, ["run", begun]);
    milestones.push(["update the metadata table", at(update.completed?.modified)]);
  }
  milestones.push(["complete", end]);
  return between(start, end, milestones);
}

function between(start: EpochMs, end: EpochMs, milestones: [string, EpochMs | null][]): InstantStep[] {
  const steps: InstantStep[] = [];
  let names: string[] = [];
  for (const [name, reached] of milestones) {
    const from = steps.at(-1)?.end ?? start;
    names.push(name);
    if (reached === null || reached < from || reached > end) continue;
    steps.push({ name: series(names), start: from, end: reached });
    names = [];
  }
  return steps;
}

/** When the last of a commit's files was closed; `null` unless all of them are there to tell. */
async function lastDataFile(table: Table, { stats }: Commit): Promise<EpochMs | null> {
  const byPartition = [...groupBy(stats, ({ partition }) => partition)];
  const mayBeOnS3 = (await table.clock()).resolution >= SECOND;
  const hasMultipart = mayBeOnS3 && stats.some(({ totalWriteBytes }) => totalWriteBytes >= MULTIPART_BYTES);
  if (hasMultipart || byPartition.length > MOST_PARTITIONS) return null;
  const times = await table.map(byPartition, async ([path, written]) => {
    const stored = new Map((await table.partition(path)).files.map(({ file }) => [file.name, file]));
    return written.map((stat) => stored.get(lastPathPart(stat.path ?? ""))?.modified ?? null);
  });
  return times.flat().includes(null) ? null : (maxBy(times.flat(), (time) => time ?? 0) ?? null);
}
