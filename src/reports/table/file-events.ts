// What each instant did to the file groups that are being looked for.
import { groupBy, sum } from "../../core/collections.js";
import { lastPathPart } from "../../core/json.js";
import type { Bytes, EpochMs } from "../../core/units.js";
import {
  type Commit,
  type FileGroupId,
  type FileRef,
  fileKindOf,
  groupKey,
  type Instant,
  isCompleted,
  operationName,
  parseDataFileName,
  type Result,
  type ServicePlan,
  type Table,
  type WriteStat,
} from "../../readers/hudi/table.js";

export type Deed =
  | "created"
  | "rewritten"
  | "appended"
  | "compacted"
  | "replaced"
  | "cleaned"
  | "rolled-back"
  /** Up to table version 6: a rollback left a failed write's logs on storage, and added one that voids their blocks. */
  | "cancelled"
  | "delete-failed"
  | "savepointed"
  /** A pending service lists it in its plan. */
  | "planned"
  /** A write that has not completed has a marker for it. */
  | "begun";

export const WRITES: Deed[] = ["created", "rewritten", "appended", "compacted"];

export interface FileEvent {
  /** The instant that did it. */
  time: string;
  start: EpochMs | null;
  archived: boolean;
  operation: string | null;
  deed: Deed;
  /** The files written, deleted, kept or planned for. */
  files: string[];
  /** This field and the next are set only for a write. */
  bytes: Bytes | null;
  records: number | null;
}

export type GroupEvent = FileGroupId & { event: FileEvent };

type Touch = FileGroupId & Pick<FileEvent, "deed" | "files"> & { stats?: WriteStat[] };

export async function readFileEvents(
  table: Table,
  instant: Instant,
  isWanted: (fileId: string) => boolean,
): Promise<GroupEvent[]> {
  const commit = await table.commit(instant);
  const touches = commit ? commitTouches(instant, commit, isWanted) : await otherTouches(table, instant);
  const wanted = touches.filter(({ fileId }) => isWanted(fileId));
  if (wanted.length === 0) return [];
  const { time, start, archived } = instant;
  const operation = commit ? operationName(instant, commit.operation) : await table.operation(instant);
  return wanted.map(({ partition, fileId, deed, files, stats }) => {
    const bytes = stats ? sum(stats, (stat) => stat.totalWriteBytes) : null;
    const records = stats ? sum(stats, (stat) => stat.numWrites) : null;
    return { partition, fileId, event: { time, start, archived, operation, deed, files, bytes, records } };
  });
}

function commitTouches(instant: Instant, commit: Commit, isWanted: (fileId: string) => boolean): Touch[] {
  const isCompaction = operationName(instant, commit.operation)?.endsWith("compaction");
  const written = byGroup(commit.stats.filter(({ fileId }) => isWanted(fileId))).map(([group, stats]): Touch => {
    const files = stats.flatMap(({ path }) => (path ? [lastPathPart(path)] : []));
    const isBase = stats.some((stat) => fileKindOf(stat) === "base");
    const isNew = stats.every(({ prevCommit }) => prevCommit === null);
    const deed = isCompaction ? "compacted" : !isBase ? "appended" : isNew ? "created" : "rewritten";
    return { ...group, deed, files, stats };
  });
  return [...written, ...commit.replaced.map((group): Touch => ({ ...group, deed: "replaced", files: [] }))];
}

async function otherTouches(table: Table, instant: Instant): Promise<Touch[]> {
  if (isCompleted(instant)) return resultTouches(await table.result(instant));
  const marked = (await table.markers()).find(({ time }) => time === instant.time)?.files ?? [];
  const begun = marked.map(({ path }) => ({
    partition: path.slice(0, Math.max(0, path.lastIndexOf("/"))),
    name: lastPathPart(path),
  }));
  return [...planTouches(await table.plan(instant)), ...touchesByGroup("begun", begun)];
}

function resultTouches(result: Result | null): Touch[] {
  if (!result || result.kind === "indexing") return [];
  if (result.kind === "savepoint") return touchesByGroup("savepointed", result.files);
  const failed = touchesByGroup("delete-failed", result.failed);
  if (result.kind === "clean") return [...touchesByGroup("cleaned", result.deleted), ...failed];
  const cancelled = touchesByGroup("cancelled", [...result.cancelled, ...result.appended]);
  return [...touchesByGroup("rolled-back", result.deleted), ...cancelled, ...failed];
}

function planTouches(plan: ServicePlan | null): Touch[] {
  if (plan && "files" in plan) return touchesByGroup("planned", plan.files);
  if (!plan || !("slices" in plan)) return [];
  return plan.slices.map(({ partition, fileId, baseFile, logFiles }) => {
    return { partition, fileId, deed: "planned", files: baseFile ? [baseFile, ...logFiles] : logFiles };
  });
}

function touchesByGroup(deed: Deed, files: FileRef[]): Touch[] {
  const named = files.map((file) => ({ ...file, fileId: parseDataFileName(file.name)?.fileId ?? "" }));
  return byGroup(named).map(([group, each]) => ({ ...group, deed, files: each.map(({ name }) => name) }));
}

export function byGroup<T extends FileGroupId>(items: T[]): [FileGroupId, T[]][] {
  return [...groupBy(items, groupKey).values()].map((each) => {
    const { partition = "", fileId = "" } = each[0] ?? {};
    return [{ partition, fileId }, each];
  });
}
